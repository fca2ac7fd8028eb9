// Primes, fractions, long multiplication and matrices.
const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

function primesBelow(limit: number): number[] {
  if (!Number.isInteger(limit) || limit < 0) throw new TypeError("the limit must be a natural number");
  const isPrime = new Array<boolean>(limit).fill(true).fill(false, 0, 2);
  for (let p = 2; p <= Math.sqrt(limit); p++) {
    if (isPrime[p]) for (let multiple = p * p; multiple < limit; multiple += p) isPrime[multiple] = false;
  }
  return isPrime.flatMap((prime, n) => (prime ? n : []));
}

function factorize(n: number): Map<number, number> {
  const powers = new Map<number, number>();
  for (let p = 2; n > 1; p = p * p > n ? n : p + 1) {
    for (; n % p === 0; n /= p) powers.set(p, (powers.get(p) || 0) + 1);
  }
  return powers;
}

class Fraction {
  static readonly ZERO = new Fraction(0);
  readonly top: number;
  readonly bottom: number;

  constructor(top: number, bottom = 1) {
    const divisor = gcd(top, bottom) * Math.sign(bottom);
    this.top = top / divisor;
    this.bottom = bottom / divisor;
    Object.freeze(this);
  }

  plus({ top, bottom }: Fraction): Fraction {
    return new Fraction(this.top * bottom + top * this.bottom, this.bottom * bottom);
  }

  valueOf(): number {
    return this.top / this.bottom;
  }

  toString(): string {
    return `${this.top}/${this.bottom}`;
  }

  toJSON(): string {
    return this.toString();
  }
}

function factorial(n: number): string {
  const digits = [1];
  for (let factor = 2; factor <= n; factor++) {
    for (let i = 0, carry = 0; i < digits.length || carry; i++) {
      const product = (digits[i] ?? 0) * factor + carry;
      digits[i] = product % 10;
      carry = ~~(product / 10);
    }
  }
  return digits.reverse().join("");
}

type Matrix = number[][];
const multiply = (a: Matrix, b: Matrix): Matrix => a.map((row) => b[0].map((_, j) => row.reduce((sum, x, k) => sum + x * b[k][j], 0)));
const power = (m: Matrix, n: number): Matrix => (n === 1 ? m : n & 1 ? multiply(m, power(m, n - 1)) : power(multiply(m, m), n / 2));

function determinant([first, ...rest]: Matrix): number {
  if (first === undefined) return 1;
  return first.reduce((sum, x, j) => sum + (j % 2 ? -x : x) * determinant(rest.map((row) => row.toSpliced(j, 1))), 0);
}

console.log(primesBelow(200), factorize(600851475143), factorize(5040));
const harmonic = primesBelow(14).reduce((sum, p) => sum.plus(new Fraction(1, p)), Fraction.ZERO);
console.log(harmonic, `${harmonic}`, (+harmonic).toPrecision(6), JSON.stringify({ harmonic }, null, 2));
console.log(factorial(40), factorial(40).split("").map(Number).reduce((a, b) => a + b));
console.log(power([[1, 1], [1, 0]], 70), determinant([[2, 0, 1], [1, 3, 2], [1, 1, 4]]));
console.log([2, 8, 16, 36].map((radix) => (2024.625).toString(radix).toUpperCase()));
