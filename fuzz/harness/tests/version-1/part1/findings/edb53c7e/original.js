const INTS = [-16766488, 1073741823, 5, -27400, -1, -1];
const NUMS = [0.2, -2147483649, -229, 0.5, 9223372036854775808, 3];
let int1 = INTS[1];
let num1 = NUMS[3];
let finite1 = (INTS[2] | 0) * 4;
let int2 = ((x2) => x2 ^ x2)(((x2_2) => (x2_2 * 3 + x2_2) | 0)(int1));
function carry3(n3) {
  let now3 = { a: ((x3) => Math.max(15, 63))(int2), b: num1 * -0 }, before3 = now3;
  for (let i3 = 0; i3 < n3; i3++) {
    before3 = now3;
    if ("the quick brown fox" < "\ud83d\ude00") now3 = { a: before3.a ^ i3, b: before3.b + i3 };
    now3.a = (now3.a + 1) | 0;
  }
  console.log(now3.a, before3.a, now3.b, now3 === before3);
}
carry3(3);
let int4 = int2;
console.log(finite1);
finite1 = int1 + ((int1 < int2) ? 7 : 4503599627370495.5);
const callback7 = (x7) => x7;
function length8(node8) {
  return node8 === null ? 0 : node8.value - length8(node8.next);
}
function descend8(n8, above8) {
  const here8 = { value: --int4, next: above8 };
  return n8 <= 0 ? length8(here8) : descend8(n8 - 1, here8) + here8.value;
}
console.log(descend8(3, null));
for (const y9 of [2147483648, 0.25, NaN]) {
  for (const x9 of [2.5, NaN, -0, 0]) {
    console.log(x9 * -1, x9 < y9 && x9 === y9, Math.abs(x9) >= 0, Math.abs(+Math.abs(x9)));
    console.log((x9 - y9) + y9, (x9 - y9) + y9, (x9 + y9) - y9, x9 ^ y9 ^ x9);
  }
}
let num10 = (int4 + (-1)) - ((-1) + int4);
if ((0 in [, num10, , ])) num10 = (int1 < int2) * 0;
const computed12 = {
  a: callback7(15),
  get b() {
    return this.a * (int1 & 15);
  },
  set b(value12) {
    this.a = value12 | 0;
  },
};
for (const either12 of [computed12, { a: int4, b: -(-int4) }]) {
  either12.b *= int1 + finite1;
  console.log(either12.a, either12.b, Object.keys(either12).join());
}
function f13(depth13, finite13, str13, bool13) {
  if (depth13 <= 0) return num10 * { valueOf: () => num1 };
  var num13 = f13(depth13 - 1, bool13 ? depth13 : -0.3, String(depth13), isNaN(str13));
  num13 = finite13;
  return 0.1;
}
for (const x13 of [synchronized({ a: int1, b: int2 }, () => int2), 1, 41419864]) {
  console.log(f13(3, 1073741824 + int1, " 42 ", (x13 >>> 0) >= (int4 >>> 0)));
}
console.log(int1, num1, finite1, int2, int4, typeof callback7, num10);
