// Each function sees numbers of one kind only, so that each gets the instructions for that kind, at their edges.
function show(name, values) {
  let line = name;
  for (const value of values) line += " " + (Object.is(value, -0) ? "-0" : value);
  console.log(line);
}

const naturals = [0, 1, 6, 7, 8, 4294967295, 4294967296, 2 ** 53 - 1];
for (let i = 0; i < naturals.length; i++) {
  const n = naturals[i] ?? 0;
  const divisor = (n & 1023) + 1;
  show("natural", [n % 7, n % 8, n % 2147483647, n % 4294967311, n % divisor, Math.floor(n / 7), (n / 10) | 0, n / 4]);
}

const doubles = [0, -0, 0.5, -0.5, 0.49999999999999994, 2.5, -2.5, -7, 7, 2 ** 52 + 1, 2 ** 63, -(2 ** 63), 1e30, -Infinity, NaN];
for (let i = 0; i <= doubles.length; i++) {
  const x = doubles[i];
  const y = doubles[(i * 7 + 1) % doubles.length];
  show("double", [x % 7, x % y, 9 % x, x | 0, x >>> 0, 1 << x, x >> y, Math.clz32(x), Math.imul(x, y), -x, +x]);
  show("rounded", [Math.round(x), Math.floor(x), Math.ceil(x), Math.trunc(x), Math.abs(x), Math.fround(x)]);
  show("compared", [Math.min(x, y), Math.max(x, y), Math.min(x, x), x < y, x >= y, x === y, x !== x, !x]);
}

// Integers beyond 2^53 round as doubles do.
for (let i = -3; i <= 3; i++) {
  const large = (i & 3) * 2 ** 52 + 2 ** 53;
  show("large", [large + i, -large - 1 + i, (2 ** 31 - 1 + i) * (2 ** 30 + 3), ((2 ** 31 - 1 + i) * (2 ** 30 + 3)) | 0]);
  show("signed", [i % 3, 5 % i, i * 0, (i * -5) | 0, Math.abs(i), (i << 5) | (i >>> 27), (i << 32) | (i >>> 0)]);
}

// A missing element is undefined, and NaN in a sum.
const words = new Int32Array(3);
const clamped = new Uint8ClampedArray(3);
const floats = new Float32Array(3);
const sparse = [4, , 6];
const keys = [-1, -0, 0.5, 1, 2, 3, 2 ** 32, NaN];
for (let i = 0; i < keys.length; i++) {
  const key = keys[i] ?? 0;
  words[key] = i - 2 ** 31;
  clamped[key] = i * 100.5 - 300;
  floats[key] = i / 3;
  show("element", [words[key], clamped[key], floats[key], sparse[key], key in sparse, "aé€"[key]]);
  show("missing", [(words[key] + 1) | 0, (1 - sparse[key]) | 0, sparse[sparse[key] - 4], words[key] === undefined]);
}

// More arguments of both kinds than there are registers, called directly and generically.
function many(depth, a, b, c, d, e, f, g, h, i, j, p, q, r, s, t, u, v, w, x, y) {
  if (depth === 0) return [a, b, c, d, e, f, g, h, i, j, p, q, r, s, t, u, v, w, x, y];
  return many((depth - 1) & 7, b, c, d, e, f, g, h, i, j, a, q, r, s, t, u, v, w, x, y, p);
}
show("many", many(3, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5));
const table = { many };
show("many", table[["ma", "ny"].join("")](4, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5));

// The elements move while a loop reads them.
const growing = [1];
for (let i = 0; i < 40; i++) growing[i + 1] = (growing[i] * 3) % 101;
show("grown", growing);
