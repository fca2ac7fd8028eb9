// The object that compiled code keeps a big integer in, and its arithmetic. The oracle has its own.

import { MAX_SAFE_INTEGER, throwTypeError } from "./arguments.ts";
import { BigInt } from "./bigint.ts";
import { RangeError } from "./error.ts";
import * as natural from "./limbs.ts";
import { LIMB_BITS, limbAt, type Limbs, limbsOf, MASK } from "./limbs.ts";
import { digitsOf, parsedLimbs } from "./limbs-text.ts";

/** As in Node. */
const MOST_BITS = 1073741824;
/** Either side of it, a safe integer has no more bits than the bitwise operators take. */
const MIDDLE = 67108864;

/** The builder hides that it is an object. One without limbs is a safe integer, and any other is too great for that. */
export class Big extends BigInt {
  /** With limbs, 1 or -1. Never -0. */
  declare $small: number;
  declare $limbs: Limbs | null;

  constructor(small: number, limbs: Limbs | null) {
    super(Big);
    this.$small = small;
    this.$limbs = limbs;
  }

  /** For the conversions of the runtime, such as that of a key. */
  [Symbol.toPrimitive](hint: string): string {
    return hint === "number" ? throwTypeError("cannot convert a BigInt to a number") : $bigTextOf(this, 10);
  }
}

function small(number: number): Big {
  return new Big(number + 0, null);
}

function signed(sign: number, limbs: Limbs): Big {
  const bits = natural.bitLength(limbs);
  requireBits(bits);
  return bits <= 53 ? small(signOf(sign) * natural.nearestNumber(limbs)) : new Big(signOf(sign), limbs);
}

function signOf(number: number): number {
  return number < 0 ? -1 : 1;
}

function requireBits(bits: number): void {
  if (bits > MOST_BITS) throw new RangeError("Maximum BigInt size exceeded");
}

function sizeOf(big: Big): Limbs {
  return big.$limbs ?? limbsOf($abs(big.$small));
}

function areSmall(a: Big, b: Big): boolean {
  return a.$limbs === null && b.$limbs === null;
}

// What the intrinsics for big integers come to.

export function $bigOfNumber(whole: number): Big {
  return $abs(whole) <= MAX_SAFE_INTEGER ? small(whole) : signed(whole, limbsOf($abs(whole)));
}

export function $numberOfBig(big: Big): number {
  return big.$limbs === null ? big.$small : big.$small * natural.nearestNumber(big.$limbs);
}

export function $bigOfDigits(digits: string, radix: number, isNegative: boolean): Big {
  return signed(isNegative ? -1 : 1, parsedLimbs(digits, radix));
}

export function $bigTextOf(big: Big, radix: number): string {
  if (big.$limbs === null && radix === 10) return `${big.$small}`;
  return (big.$small < 0 ? "-" : "") + digitsOf(sizeOf(big), radix);
}

export function $wrappedBig(big: Big, bits: number, isSigned: boolean): Big {
  const size = sizeOf(big);
  if (natural.bitLength(size) < bits && (isSigned || big.$small >= 0)) return big;
  requireBits(bits);
  const top = $floor(bits / LIMB_BITS);
  const limbs = complemented(size, big.$small, top + 1);
  const isNegative = isSigned && (limbAt(limbs, $floor((bits - 1) / LIMB_BITS)) >> ((bits - 1) % LIMB_BITS)) & 1;
  const kept = (1 << (bits % LIMB_BITS)) - 1;
  limbs[top] = isNegative ? (limbs[top] | ~kept) & MASK : limbs[top] & kept;
  return fromComplement(limbs);
}

export function $hashOfBig(big: Big): number {
  const limbs = big.$limbs;
  let hash = $hash(big.$small);
  for (let i = 0; limbs !== null && i < limbs.length; i++) hash = $hash(hash * 31 + limbs[i]);
  return hash;
}

/** Its sign says which is the greater. */
export function compare(a: Big, b: Big): number {
  if (areSmall(a, b)) return a.$small - b.$small;
  const sign = signOf(a.$small);
  return sign === signOf(b.$small) ? sign * natural.compare(sizeOf(a), sizeOf(b)) : sign;
}

export function negated(big: Big): Big {
  return new Big(0 - big.$small, big.$limbs);
}

export function sum(a: Big, b: Big): Big {
  const quick = a.$small + b.$small;
  return areSmall(a, b) && $abs(quick) <= MAX_SAFE_INTEGER
    ? small(quick)
    : longSum(a.$small, sizeOf(a), b.$small, sizeOf(b));
}

function longSum(aSign: number, a: Limbs, bSign: number, b: Limbs): Big {
  if (signOf(aSign) === signOf(bSign)) return signed(aSign, natural.combined(a, 1, b, 0));
  if (natural.compare(a, b) < 0) return signed(bSign, natural.combined(b, -1, a, 0));
  return signed(aSign, natural.combined(a, -1, b, 0));
}

export function product(a: Big, b: Big): Big {
  const quick = a.$small * b.$small;
  return areSmall(a, b) && $abs(quick) <= MAX_SAFE_INTEGER ? small(quick) : longProduct(quick, sizeOf(a), sizeOf(b));
}

function longProduct(sign: number, a: Limbs, b: Limbs): Big {
  requireBits(natural.bitLength(a) + natural.bitLength(b) - 1);
  return signed(sign, natural.product(a, b));
}

function requireDivisor(big: Big): void {
  if (big.$small === 0) throw new RangeError("Division by zero");
}

export function quotient(a: Big, b: Big): Big {
  requireDivisor(b);
  if (areSmall(a, b)) return small((a.$small - (a.$small % b.$small)) / b.$small);
  return signed(a.$small * b.$small, natural.divided(sizeOf(a), sizeOf(b)).quotient);
}

export function remainder(a: Big, b: Big): Big {
  requireDivisor(b);
  if (areSmall(a, b)) return small(a.$small % b.$small);
  return signed(a.$small, natural.divided(sizeOf(a), sizeOf(b)).remainder);
}

export function power(base: Big, exponent: Big): Big {
  if (exponent.$small < 0) throw new RangeError("Exponent must be non-negative");
  const bits = sizeOf(exponent);
  const extraBits = natural.bitLength(sizeOf(base)) - 1;
  if (extraBits > 0) requireBits(extraBits * $numberOfBig(exponent) + 1);
  let result = small(1);
  for (let bit = natural.bitLength(bits) - 1; bit >= 0; bit--) {
    result = product(result, result);
    if ((limbAt(bits, $floor(bit / LIMB_BITS)) >> (bit % LIMB_BITS)) & 1) result = product(result, base);
  }
  return result;
}

/** For a negative count, to the right. */
export function shifted(big: Big, count: number): Big {
  if (big.$limbs === null && $abs(count) <= 30) {
    const quick = count < 0 ? $floor(big.$small / (1 << -count)) : big.$small * (1 << count);
    if ($abs(quick) <= MAX_SAFE_INTEGER) return small(quick);
  }
  return big.$small === 0 ? big : longShift(big.$small, sizeOf(big), count);
}

function longShift(sign: number, size: Limbs, count: number): Big {
  const bits = natural.bitLength(size) + count;
  requireBits(bits);
  if (bits <= 0) return small(sign < 0 ? -1 : 0);
  if (sign > 0 || count >= 0) return signed(sign, natural.shifted(size, count));
  // It rounds down, and so away from 0.
  return signed(sign, natural.combined(natural.shifted(natural.combined(size, -1, [1], 0), count), 1, [1], 0));
}

/** `operator` takes two integers of 32 bits. */
export function bitwise(a: Big, b: Big, operator: (x: number, y: number) => number): Big {
  if (areSmall(a, b)) {
    const high = operator($floor(a.$small / MIDDLE), $floor(b.$small / MIDDLE));
    return $bigOfNumber(high * MIDDLE + (operator(a.$small, b.$small) & (MIDDLE - 1)));
  }
  const length = $max(a.$limbs?.length ?? 3, b.$limbs?.length ?? 3) + 1;
  const limbs = complemented(sizeOf(a), a.$small, length);
  const others = complemented(sizeOf(b), b.$small, length);
  for (let i = 0; i < length; i++) limbs[i] = operator(limbs[i], others[i]);
  return fromComplement(limbs);
}

/** So many limbs of the two's complement. */
function complemented(size: Limbs, sign: number, length: number): Limbs {
  const limbs: Limbs = [];
  for (let i = 0, carry = 0; i < length; i++) {
    const limb = (sign < 0 ? 0 - limbAt(size, i) : limbAt(size, i)) + carry;
    $push(limbs, limb & MASK);
    carry = limb >> LIMB_BITS;
  }
  return limbs;
}

function fromComplement(limbs: Limbs): Big {
  const sign = limbs[limbs.length - 1] > MASK >> 1 ? -1 : 1;
  return signed(sign, natural.trimmed(sign < 0 ? complemented(limbs, sign, limbs.length) : limbs));
}
