// Numbers to text and back, at the ties and the edges.
for (const x of [0.5, 1.5, 2.5, -0.5, -0, 0.125, 0.375, 1.005, 9.995, 99.5, 999.9999, -1e-7, 2 ** -20, 1e20, 123456.789]) {
  console.log(x.toFixed(0), x.toFixed(2), x.toFixed(19), x.toExponential(0), x.toExponential(1), x.toPrecision(3));
}
console.log((2 ** -61).toFixed(60), (5e-324).toExponential(30), Number.MAX_VALUE.toExponential(2));
console.log(1e21, 1e21 - 131072, 1e-6, 1e-7, 1.5e-7, 2 ** 53, 2 ** 53 + 2, 2 ** 63, 2 ** 64, 5e-324, -1.2345678901234567e-6);
const texts = [
  ...["", " ", "\ufeff1\u00a0", "\u00851", "1.", ".5", ".", "+.5e1", "1e", "1e+", "--1", "+-1", "1_0", "1e999", "-0"],
  ...["inf", "nan", "infinity", "Infinity", "-Infinity", "+Infinity", "Infinityx", "0x", "0x1g", "-0x1", "0X1f", "0o17"],
  ...["0b102", "0b101", "0x20000000000001", "0x20000000000003", "0x200000000000010000001", "0x" + "f".repeat(300), "０"],
];
console.log(texts.map(Number));
console.log([2 ** 63, -(2 ** 63), 2 ** 64 + 4096, 1e300, -1.9, 2 ** 32 + 0.5, Infinity].map((x) => x | 0));
console.log([-4 % 2, 4 % -3, 2 ** 63 % 10, 5 % Infinity, 0 % 5, 5 % 0], [0.49999999999999994, -0.5, -2.5, 2.5].map(Math.round));
for (let power = 1, bits = 0; bits < 28; bits++, power /= 2) console.log(power, 3 * power, 2097152 + power, 1e13 + 5 * power);
