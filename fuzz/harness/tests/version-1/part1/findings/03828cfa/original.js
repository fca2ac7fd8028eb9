const INTS = [-6415, 32768, 8, -15464, 32768, -5];
const NUMS = [-1.5, -0, 705346, 0.25, 5e-324, 32];
const hide = (x) => Number(String(x));
let state = 7726;
function next() {
  state = (Math.imul(state, 1103515245) + 12345) | 0;
  return state >> 16;
}
let int1 = hide(-476) | 0;
const num1 = NUMS[1];
let int1_2 = hide(1073741824) | 0;
switch (true) {
  case ((((int1_2 - int1) | 0) & 4) !== 0):
    int1 = (int1 ??= int1) & 3;
  default:
    ((x2) => x2)((int1 <<= int1) ^ ((int1 ^ 0) | 0));
}
function guarded3(x3) {
  const progress3 = { a: 0, b: x3 };
  try {
    progress3.a = x3;
    let small3 = Math.max(-8, Math.min(Math.trunc(x3) | 0, 8));
    const shape3 = { a: Math.min(small3, small3), d: [33, progress3.a, small3, int1_2][NaN], c: progress3.a, b: progress3.a };
    const source3 = progress3;
    let total3 = progress3.a & 31;
    for (let i3 = 0; i3 < 4; i3++) {
      total3 = (total3 + source3.a * 10) | 0;
      console.log((289093 << 3) | (289093 >>> (32 - 3)), ("link" in source3));
    }
    console.log(shape3.a, shape3.b, source3.a, source3.b, total3);
    if (4294967296 !== progress3.b) throw new Error(String("a\tb".charCodeAt(0) & 127));
    progress3.a = (progress3.a - progress3.a) | 0;
  } catch {
    progress3.b += 1;
  }
  return progress3.a + progress3.b;
}
console.log(guarded3(("1" + String.fromCharCode(97 + (int1 & 15))).length), guarded3(int1_2 ^ 255));
for (const raw4 of [-2147483648, -7, 0, 32768, 5945]) {
  const y4 = (next() / ((-21186950) ^ (-1586))) | 0, x4 = raw4 | 0;
  console.log(x4 & x4, (x4 >>> 24) & 254, -x4 <= -y4, (x4 << 7) >> 7);
  console.log(~~x4, (x4 & 255) >>> 8, ~x4 + 1, ~x4 & ~y4);
}
class Walker5 {
  steps = (" 42 " + String(1)).length;
  walk(n5) {
    this.steps = (this.steps * 5 + (int1 && int1)) | 0;
    return n5 > 0 ? this.walk(n5 - 1) : this;
  }
}
for (let i5 = 0; i5 < 2; i5++) {
  const walker5 = new Walker5();
  console.log(walker5.walk(((i5 * -5 + i5) | 0) & 3).steps, walker5.steps + i5);
}
const num6 = (int1_2 ^ 30337774) - ((INTS[5] & 7) ** 2);
const kinds7 = ["x-y-z".length & 63, 2 * 31, "a".charCodeAt(3) & 127];
kinds7[(int1 & 7) & 3] = 2 * 31;
console.log(kinds7[0] + kinds7[1]);
kinds7[1] = 2 * 31;
console.log(kinds7[0] + kinds7[1], kinds7[3], kinds7.pop(), kinds7.length);
int1_2 = 2 * 31;
delete ({ a: int1_2, b: ({ a: int1, b: num6 }).b })["k" + ((int1 = int1_2) & 3)];
console.log(int1, num1, int1_2, num6);
