// Natural numbers of any size, for compiled code. Two limbs and their product fit a double, so all of it is exact.

/** Digits to the base 2^24, the lowest first. The last is not 0. Nothing changes one that has been returned. */
export type Limbs = number[];

export const LIMB_BITS = 24;
export const BASE = 16777216;
export const MASK = 16777215;

/** So many products of limbs and a carry stay below 2^53. Longer factors are split. */
const LONGEST_COLUMN = 30;
/** Below this many limbs in the divisor or the quotient, long division is the faster. */
const SHORTEST_SPLIT_DIVISION = 60;

export function limbsOf(whole: number): Limbs {
  const limbs: Limbs = [];
  for (; whole > 0; whole = $floor(whole / BASE)) $push(limbs, whole & MASK);
  return limbs;
}

export function limbAt(limbs: Limbs, index: number): number {
  return index >= 0 && index < limbs.length ? limbs[index] | 0 : 0;
}

export function trimmed(limbs: Limbs): Limbs {
  while (limbs.length > 0 && limbs[limbs.length - 1] === 0) $pop(limbs);
  return limbs;
}

/** Rounds once: what lies below the top four limbs counts as a half. */
export function nearestNumber(limbs: Limbs): number {
  const top = limbs.length - 1;
  let rest = 0;
  for (let i = 0; i < top - 3 && rest === 0; i++) rest = limbs[i] === 0 ? 0 : 0.5;
  const high = limbAt(limbs, top) * BASE + limbAt(limbs, top - 1);
  const low = limbAt(limbs, top - 2) * BASE + limbAt(limbs, top - 3) + rest;
  let number = (high + low / BASE / BASE) / BASE;
  for (let i = 0; i < top && number < Infinity; i++) number *= BASE;
  return number;
}

export function bitLength(limbs: Limbs): number {
  return limbs.length === 0 ? 0 : (limbs.length - 1) * LIMB_BITS + 32 - $clz32(limbAt(limbs, limbs.length - 1));
}

/** Its sign says which is the greater. */
export function compare(a: Limbs, b: Limbs): number {
  if (a.length !== b.length) return a.length - b.length;
  let i = a.length - 1;
  while (i > 0 && a[i] === b[i]) i--;
  return limbAt(a, i) - limbAt(b, i);
}

function slice(limbs: Limbs, from: number, to: number): Limbs {
  const part: Limbs = [];
  for (let i = from; i < to && i < limbs.length; i++) $push(part, limbs[i] | 0);
  return trimmed(part);
}

/** `a + sign * b * BASE ** offset`, which must not be negative. */
export function combined(a: Limbs, sign: number, b: Limbs, offset: number): Limbs {
  const sum: Limbs = [];
  const length = $max(a.length, b.length + offset);
  let carry = 0;
  for (let i = 0; i < length; i++) {
    const limb = limbAt(a, i) + $imul(sign, limbAt(b, i - offset)) + carry;
    $push(sum, limb & MASK);
    carry = limb >> LIMB_BITS;
  }
  if (carry > 0) $push(sum, carry);
  return trimmed(sum);
}

/** For a negative count, to the right. */
export function shifted(limbs: Limbs, bits: number): Limbs {
  const whole = $floor(bits / LIMB_BITS);
  const part = bits - whole * LIMB_BITS;
  const moved: Limbs = [];
  for (let i = -whole; i <= limbs.length; i++) {
    $push(moved, ((limbAt(limbs, i) << part) | (limbAt(limbs, i - 1) >> (LIMB_BITS - part))) & MASK);
  }
  return trimmed(moved);
}

/** Karatsuba's method, with three products of halves for four. */
export function product(a: Limbs, b: Limbs): Limbs {
  if (a.length < b.length) return product(b, a);
  if (b.length <= LONGEST_COLUMN) return productByColumns(a, b);
  const half = (a.length + 1) >> 1;
  const aLow = slice(a, 0, half);
  const aHigh = slice(a, half, a.length);
  if (b.length <= half) return combined(product(aLow, b), 1, product(aHigh, b), half);
  const bLow = slice(b, 0, half);
  const bHigh = slice(b, half, b.length);
  const low = product(aLow, bLow);
  const high = product(aHigh, bHigh);
  const all = product(combined(aLow, 1, aHigh, 0), combined(bLow, 1, bHigh, 0));
  const sum: Limbs = [];
  for (let i = 0, carry = 0; i < a.length + b.length; i++) {
    const middle = limbAt(all, i - half) - limbAt(low, i - half) - limbAt(high, i - half);
    const limb = limbAt(low, i) + middle + limbAt(high, i - 2 * half) + carry;
    $push(sum, limb & MASK);
    carry = limb >> LIMB_BITS;
  }
  return trimmed(sum);
}

function productByColumns(a: Limbs, b: Limbs): Limbs {
  const limbs: Limbs = [];
  for (let column = 0, sum = 0; column < a.length + b.length; column++) {
    const end = $min(column + 1, b.length);
    for (let i = $max(column - a.length + 1, 0); i < end; i++) sum += a[column - i] * b[i];
    $push(limbs, sum & MASK);
    sum = $floor(sum / BASE);
  }
  return trimmed(limbs);
}

export interface Division {
  quotient: Limbs;
  remainder: Limbs;
}

/** A long quotient is found half by half, and a short one from the top limbs alone. */
export function divided(a: Limbs, b: Limbs): Division {
  const extra = a.length - b.length;
  if (extra < SHORTEST_SPLIT_DIVISION || b.length < SHORTEST_SPLIT_DIVISION) return longDivision(a, b);
  const dropped = b.length - extra - 2;
  if (dropped > 0) {
    const guess = divided(slice(a, dropped, a.length), slice(b, dropped, b.length)).quotient;
    const taken = product(guess, b);
    if (compare(taken, a) <= 0) return { quotient: guess, remainder: combined(a, -1, taken, 0) };
    return { quotient: combined(guess, -1, [1], 0), remainder: combined(combined(a, 1, b, 0), -1, taken, 0) };
  }
  const half = extra >> 1;
  const high = divided(slice(a, half, a.length), b);
  const low = divided(combined(slice(a, 0, half), 1, high.remainder, half), b);
  return { quotient: combined(low.quotient, 1, high.quotient, half), remainder: low.remainder };
}

/** In units of the limb at `index`, to 48 bits after the point. */
function leading(limbs: Limbs, index: number): number {
  const fraction = (limbAt(limbs, index - 1) + limbAt(limbs, index - 2) / BASE) / BASE;
  return limbAt(limbs, index + 1) * BASE + limbAt(limbs, index) + fraction;
}

function longDivision(a: Limbs, b: Limbs): Division {
  const rest = slice(a, 0, a.length);
  $push(rest, 0);
  const quotient: Limbs = [];
  for (let place = a.length - b.length; place >= 0; place--) $push(quotient, 0);
  const divisor = leading(b, b.length - 1);
  for (let place = quotient.length - 1; place >= 0; place--) {
    // The margin covers the error of both estimates, so that the guess is right or one too great.
    const guess = $floor(leading(rest, place + b.length - 1) / divisor + 1e-6);
    const isTooGreat = addMultiple(rest, -guess, b, place) < 0;
    if (isTooGreat) addMultiple(rest, 1, b, place);
    quotient[place] = (isTooGreat ? guess - 1 : guess) | 0;
  }
  return { quotient: trimmed(quotient), remainder: trimmed(rest) };
}

/** In place, over one limb more than `b` has. Gives the carry out of that. */
function addMultiple(limbs: Limbs, factor: number, b: Limbs, offset: number): number {
  let carry = 0;
  for (let i = 0; i <= b.length; i++) {
    const limb = limbs[offset + i] + factor * limbAt(b, i) + carry;
    limbs[offset + i] = limb & MASK;
    carry = $floor(limb / BASE);
  }
  return carry;
}
