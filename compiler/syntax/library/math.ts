// `Math`.

import { bitsOfFloat, floatOfBits, HALF } from "./float-bits.ts";

export const Math = {
  [Symbol.toStringTag]: "Math",

  E: 2.718281828459045,
  LN10: 2.302585092994046,
  LN2: 0.6931471805599453,
  LOG10E: 0.4342944819032518,
  LOG2E: 1.4426950408889634,
  PI: 3.141592653589793,
  SQRT1_2: 0.7071067811865476,
  SQRT2: 1.4142135623730951,

  abs(x: Value): number {
    return $abs(+x);
  },
  floor(x: Value): number {
    return $floor(+x);
  },
  ceil(x: Value): number {
    return $ceil(+x);
  },
  trunc(x: Value): number {
    return $trunc(+x);
  },
  round(x: Value): number {
    return $round(+x);
  },
  sqrt(x: Value): number {
    return $sqrt(+x);
  },
  fround(x: Value): number {
    return $fround(+x);
  },
  clz32(x: Value): number {
    return $clz32(+x);
  },
  sin(x: Value): number {
    return $sin(+x);
  },
  cos(x: Value): number {
    return $cos(+x);
  },
  tan(x: Value): number {
    return $tan(+x);
  },
  asin(x: Value): number {
    return $asin(+x);
  },
  acos(x: Value): number {
    return $acos(+x);
  },
  atan(x: Value): number {
    return $atan(+x);
  },
  sinh(x: Value): number {
    return $sinh(+x);
  },
  cosh(x: Value): number {
    return $cosh(+x);
  },
  tanh(x: Value): number {
    return $tanh(+x);
  },
  asinh(x: Value): number {
    return $asinh(+x);
  },
  acosh(x: Value): number {
    return $acosh(+x);
  },
  atanh(x: Value): number {
    return $atanh(+x);
  },
  exp(x: Value): number {
    return $exp(+x);
  },
  expm1(x: Value): number {
    return $expm1(+x);
  },
  log(x: Value): number {
    return $log(+x);
  },
  log1p(x: Value): number {
    return $log1p(+x);
  },
  log2(x: Value): number {
    return $log2(+x);
  },
  log10(x: Value): number {
    return $log10(+x);
  },
  /** The C library's root may be off for an exact cube. One step of Newton's from its leading half is not. */
  cbrt(x: Value): number {
    const number = +x;
    const estimate = $cbrt(number);
    if (number === 0 || !($abs(number) < Infinity)) return estimate;
    const scaled = estimate * HALVING_FACTOR;
    const root = scaled - (scaled - estimate);
    const quotient = number / (root * root);
    return root + root * ((quotient - root) / (root + root + quotient));
  },
  atan2(y: Value, x: Value): number {
    return $atan2(+y, +x);
  },
  imul(a: Value, b: Value): number {
    return $imul(+a, +b);
  },
  pow(base: Value, exponent: Value): number {
    return base ** exponent;
  },
  random(): number {
    return $random();
  },
  sign(x: Value): number {
    const number = +x;
    return number > 0 ? 1 : number < 0 ? -1 : number;
  },

  min(...values: Value[]): number {
    let result = Infinity;
    for (let i = 0; i < values.length; i++) result = $min(result, +values[i]);
    return result;
  },
  min$2(a: Value, b: Value): number {
    return $min(+a, +b);
  },
  min$3(a: Value, b: Value, c: Value): number {
    return $min($min(+a, +b), +c);
  },

  max(...values: Value[]): number {
    let result = -Infinity;
    for (let i = 0; i < values.length; i++) result = $max(result, +values[i]);
    return result;
  },
  max$2(a: Value, b: Value): number {
    return $max(+a, +b);
  },
  max$3(a: Value, b: Value, c: Value): number {
    return $max($max(+a, +b), +c);
  },

  /** Scales by the largest value so that no square overflows, and sums with Kahan's compensation. */
  hypot(...values: Value[]): number {
    const sizes: number[] = [];
    let largest = 0;
    let infinite = false;
    for (let i = 0; i < values.length; i++) {
      const size = $abs(+values[i]);
      $push(sizes, size);
      largest = $max(largest, size);
      if (size === Infinity) infinite = true;
    }
    if (infinite) return Infinity;
    if (!(largest > 0)) return largest;
    let sum = 0;
    let compensation = 0;
    for (let i = 0; i < sizes.length; i++) {
      const scaled = sizes[i] / largest;
      const term = scaled * scaled - compensation;
      const next = sum + term;
      compensation = next - sum - term;
      sum = next;
    }
    return $sqrt(sum) * largest;
  },
  hypot$2(a: Value, b: Value): number {
    const x = $abs(+a);
    const y = $abs(+b);
    if (x === Infinity || y === Infinity) return Infinity;
    const largest = $max(x, y);
    if (!(largest > 0)) return largest;
    return $sqrt((x / largest) * (x / largest) + (y / largest) * (y / largest)) * largest;
  },

  f16round(x: Value): number {
    return floatOfBits(bitsOfFloat(+x, HALF), HALF);
  },
};

/** 2^27 + 1, which splits a double into halves whose products are exact. */
const HALVING_FACTOR = 134217729;
