// Operands at the edges of a double and of a limb, and long enough for products and quotients to be split.
let state = 1n;
function random(bits) {
  let value = 0n;
  for (let i = 0; i < bits; i += 32) value = (value << 32n) | ((state = BigInt.asUintN(64, state * 6364136223846793005n + 1n)) >> 32n);
  return BigInt.asUintN(bits, value);
}
const sizes = [0n, 1n, 5n, 2n ** 24n, 2n ** 31n, 2n ** 48n - 1n, 2n ** 53n - 1n, 2n ** 53n, 2n ** 53n + 1n, 2n ** 63n, 2n ** 72n - 1n, random(100)];
const operands = [...sizes, ...sizes.map((size) => -size)];
const digest = (values) => values.reduce((sum, value) => (sum * 31n + value) % 1000000007n, 0n);
for (const a of operands) {
  const results = operands.flatMap((b) => [a + b, a - b, a * b, b && a / b, b && a % b, a & b, a | b, a ^ b, BigInt(a < b)]);
  const moved = [0n, 1n, 23n, 24n, 53n, 64n, 200n].flatMap((n) => [a << n, a >> n, BigInt.asIntN(Number(n), a), BigInt.asUintN(Number(n), a)]);
  console.log(a, digest(results), digest(moved), Number(a), a.toString(36), a ** 3n, BigInt(Number(a)), a > 2 ** 53);
}
for (const [long, short] of [[900, 800], [3400, 1500], [4000, 2450], [3000, 100]]) {
  for (const [a, b] of [[random(long), random(short)], [2n ** BigInt(long) - 1n, 2n ** BigInt(short) - 1n]]) {
    console.log(digest([a * b, a / b, a % b, (a * b - 1n) / b]), BigInt(`${a}`) === a, a.toString(7).slice(-20), `${b}`.slice(0, 20));
  }
}
console.log(Number(2n ** 100n + 2n ** 47n), Number(2n ** 100n + 2n ** 47n + 1n), Number(2n ** 1024n - 2n ** 970n), BigInt(1e30), 10n ** 40n);
