// A program that has big integers and does not reflect.
function modularPower(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) result = (result * base) % modulus;
    base = (base * base) % modulus;
  }
  return result;
}
let factorial = 1n;
for (let i = 1n; i <= 25n; i++) factorial *= i;
const halves: number[] = [1, 2, 3].map((x) => x / 2);
console.log(modularPower(3n, 1000n, 1000000007n), factorial, factorial.toString(16), Number(factorial) / 2, halves);
