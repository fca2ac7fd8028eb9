// Number, Boolean and Math, and numbers to and from text.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const each = (values, method) => () => values.map((value) => method(value)).map((x) => (Object.is(x, -0) ? "-0" : `${x}`)).join(" ");
const odd = [0, -0, 1.5, -2, 2 ** 53, NaN, Infinity, "1", null, undefined];

table("Number",
  each([undefined, null, true, "", " 1e3 ", "0x1f", "1px", [], [2], {}], (x) => Number(x)), () => Number(),
  () => [Number.EPSILON, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER, Number.MAX_VALUE, Number.MIN_VALUE].join(" "),
  () => [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, (1.5).valueOf()], () => (1).toFixed.call("1"),
  ...[Number.isFinite, Number.isInteger, Number.isSafeInteger, Number.isNaN, isFinite, isNaN].map((test) => each(odd, test)),
);
table("Boolean", each(odd, Boolean), () => [Boolean(), true.toString(), false.valueOf()], () => true.toString.call(1));

const samples = [0, -0, 0.5, 1.005, -2.5, 99.99, 123456.789, 1e-7, 0.000001234, 1e21, 1.2e100, NaN, -Infinity];
table("toFixed", ...[undefined, 2, "1", 20].map((n) => each(samples, (x) => x.toFixed(n))), () => (1).toFixed(-1), () => NaN.toFixed(101));
table("toExponential",
  ...[undefined, 0, 3].map((n) => each(samples, (x) => x.toExponential(n))), () => (1200).toExponential(),
  () => (1).toExponential(101), () => NaN.toExponential(101),
);
table("toPrecision",
  ...[undefined, 1, 3, 6, 25].map((n) => each(samples, (x) => x.toPrecision(n))), () => (1).toPrecision(0), () => NaN.toPrecision(0),
);
table("toString",
  ...[undefined, 2, 3, 16.9, 36].map((radix) => each([...samples, 255, 0.1, 1 / 3, 2 ** 53 + 2, 1 - 2 ** -53], (x) => x.toString(radix))),
  () => (-9e42).toString(28), () => (5e-324).toString(2).length, () => (1).toString(1), () => (1).toString(37), () => (1).toString(null),
);
table("parseInt",
  each(["12px", " \n-7.9", "+0x1F", "0x", "-0", "", "1e3", "0b1", "- 1", 1e21, 5e-7, null], (x) => parseInt(x)),
  each([0, 1, 2, 8, 16, 36, 37, -1, "16", 2 ** 32 + 2, NaN], (radix) => parseInt("11z", radix)),
  each([10, 16, 36], (radix) => Number.parseInt("0x10", radix)),
  each([2, 7, 10, 16, 32, 36], (radix) => parseInt("1011".repeat(16) + "1", radix)),
  () => parseInt("200000000000011", 16), () => parseInt("0s69l4ks5la6i", 30),
);
table("parseFloat",
  each(["1.5x", " -.5", "5.", ".", "-", "1e", "1e+", "1e-2x", ".e1", "5.e1", "-Infinityx", "infinity", "0x10", "-0", "1_0", ""], parseFloat),
  () => Number.parseFloat([2.5, 1]),
);

const reals = [-2.5, -0.5, -0, 0.49999999999999994, 2.5, 2 ** 32 + 0.5, NaN, -Infinity, "4", undefined];
table("rounding", ...[Math.abs, Math.floor, Math.ceil, Math.trunc, Math.round, Math.sign, Math.sqrt, Math.fround, Math.clz32].map((f) => each(reals, f)));
table("f16round", each([...reals, 1.337, 65519, 65520, 2049, 2051, 3e-8, -2e-8, 6e-5], Math.f16round));
table("approximated", () =>
  [Math.sin, Math.cos, Math.tan, Math.asin, Math.acos, Math.atan, Math.sinh, Math.cosh, Math.tanh, Math.asinh, Math.acosh, Math.atanh,
    Math.exp, Math.expm1, Math.log, Math.log1p, Math.log2, Math.log10, Math.cbrt].map((f) => `${f("0.5").toFixed(6)}/${f(2).toFixed(6)}`).join(" "),
);
table("Math",
  () => [Math.E, Math.LN10, Math.LN2, Math.LOG10E, Math.LOG2E, Math.PI, Math.SQRT1_2, Math.SQRT2].join(" "),
  () => [Math.min(), Math.min("1"), Math.min(0, -0), Math.min(3, 1, 2), Math.min(1, NaN, 0, 0), Math.min(...[4, 2])],
  () => [Math.max(), Math.max(null), Math.max(-0, 0), Math.max(1, 3, 2), Math.max(1, undefined), Math.max(1, 2, 4, 3)],
  () => [Math.hypot(), Math.hypot(-3), Math.hypot(3, "4"), Math.hypot(NaN, Infinity), Math.hypot(0, NaN), Math.hypot(-0, 0)],
  () => [Math.hypot(1, 2, 2).toFixed(9), Math.hypot(3e200, 4e200).toPrecision(9), Math.hypot(NaN, 1, -Infinity)],
  () => [Math.pow(2, "10"), Math.pow(1, Infinity), Math.pow(NaN, 0), Math.imul(2 ** 31 - 1, "3"), Math.atan2(-0, 1), Math.atan2(1, 2).toFixed(6)],
  () => [String(Math), typeof Math],
);
