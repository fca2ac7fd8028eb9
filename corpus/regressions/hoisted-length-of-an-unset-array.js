let a = 1;
for (const e of [0]) {
  new Array(1).fill();
  a = 0;
}
const b = new Array(2).fill(1)[0] ? !a ? [] : new Array(0) : undefined, c = new Array().fill().fill().length;
let d;
for (let f = 0; f < 4; f++) {
  if (b) {
    d ^= b[0] + b.length;
  }
  if (c) {
    d = d + 1 / c | 0;
  }
}
d ? 0 : 0;
