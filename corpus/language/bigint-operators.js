// Big integers beside values of every other type.
const attempt = (compute) => { try { return compute(); } catch (error) { return error.name; } };
const boxed = { valueOf: () => 3n };
const values = [0n, 7n, -3n, 2n ** 64n, 7, 2.5, NaN, -Infinity, "7", "", "0x7", "7.0", true, null, undefined, boxed, Object(7n), Symbol.iterator];
const operators = {
  "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b, "/": (a, b) => a / b, "%": (a, b) => a % b,
  "&": (a, b) => a & b, "<<": (a, b) => a << b, ">>": (a, b) => a >> b, ">>>": (a, b) => a >>> b, "**": (a, b) => a ** b,
  "<": (a, b) => a < b, ">=": (a, b) => a >= b, "==": (a, b) => a == b, "!==": (a, b) => a !== b, is: Object.is,
};
for (const [name, operator] of Object.entries(operators)) {
  for (const big of [7n, -2n]) {
    console.log(name, ...values.map((value) => attempt(() => operator(big, value))));
    console.log(name, ...values.map((value) => attempt(() => operator(value, big))));
  }
}
const conversions = [
  (x) => typeof x, (x) => typeof x === "object", (x) => typeof x !== "bigint", (x) => !x, (x) => x || "falsy", (x) => -x, (x) => ~x, (x) => +x,
  (x) => [x++, x, --x], (x) => `${x}`, (x) => ({ 7: "seven" })[x], Number, BigInt, Boolean, Math.abs, isNaN, (x) => JSON.stringify([x]),
  (x) => x instanceof Object, (x) => "a" in x, (x) => (x.a = 1), (x) => x.constructor.name, (x) => Int8Array.of(x)[0],
  (x) => Object.prototype.toString.call(x), (x) => new WeakSet().add(x) && "held", (x) => [7n, 2n ** 64n].indexOf(x),
  (x) => { switch (x) { case 7: return "number"; case 7n: return "big"; default: return "other"; } },
];
for (const convert of conversions) console.log(0, ...values.slice(0, -1).map((value) => attempt(() => convert(value))).map((it) => String(it)));

const counts = new Map();
for (const key of [1n, 1, 2n ** 70n, 1n, 1n << 70n, -(2n ** 70n)]) counts.set(key, (counts.get(key) ?? 0) + 1);
console.log(counts, Object(-5n), { 1n: 0xffn, deep: { a: { b: [10n ** 30n] } } }, structuredClone([5n]));
console.log(Array.from({ length: 30 }, (_, i) => 3n ** BigInt(i)));
console.log("%s %d %i %f %o", 1n, 2n, 3n, 4n, 5n, (-1234567n).toLocaleString(), attempt(() => new BigInt(1)));
console.log([3n, 10n, 2n].sort(), Object.getPrototypeOf(1n) === BigInt.prototype, Reflect.ownKeys(BigInt.prototype));
BigInt.prototype.toJSON = function () { return `${this}!`; };
console.log(JSON.stringify({ a: 12n }), ["  -12 ", "0b11", "-0x1", "1n", "+", "1_0"].map((text) => attempt(() => BigInt(text))));
