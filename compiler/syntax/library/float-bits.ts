// The bits of IEEE 754's narrower numbers. A format is known by the width of its fraction.

export const HALF = 10;
export const SINGLE = 23;

/** All ones: the exponent of the infinities and of NaN. */
function topExponent(format: number): number {
  return format === HALF ? 31 : 255;
}

export function floatOfBits(bits: number, format: number): number {
  const top = topExponent(format);
  const exponent = (bits >> format) & top;
  const fraction = bits & ((1 << format) - 1);
  const sign = (bits >>> format) & (top + 1) ? -1 : 1;
  if (exponent === top) return fraction === 0 ? sign * Infinity : NaN;
  const significand = exponent === 0 ? fraction : fraction + (1 << format);
  return sign * significand * powerOfTwo($max(exponent, 1) - (top >> 1) - format);
}

/** Rounds to the nearest, and a tie to even. */
export function bitsOfFloat(number: number, format: number): number {
  const top = topExponent(format);
  if (number !== number) return (top << format) | (1 << (format - 1));
  const size = $abs(number);
  let exponent = 1;
  for (let step = (top + 1) >> 1; step > 0; step >>= 1) {
    if (exponent + step < top && powerOfTwo(exponent + step - (top >> 1)) <= size) exponent += step;
  }
  // Adding 2^52 leaves no bit for a fraction. A significand that overflows carries into the exponent.
  const significand = size / powerOfTwo(exponent - (top >> 1) - format) + 4503599627370496 - 4503599627370496;
  const bits = $min((exponent - 1) * (1 << format) + significand, top * (1 << format));
  return number < 0 || $sameValue(number, -0) ? bits + (top + 1) * (1 << format) : bits;
}

function powerOfTwo(exponent: number): number {
  let left = $abs(exponent);
  let power = 1;
  for (; left > 30; left -= 30) power *= 1 << 30;
  power *= 1 << left;
  return exponent < 0 ? 1 / power : power;
}
