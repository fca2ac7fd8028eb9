// The operators of a compiled program that has big integers, for where an operand is an object or stands in one.

import { isNullish, isObject, throwTypeError } from "./arguments.ts";
import * as big from "./big.ts";
import { Big } from "./big.ts";
import { parsedBigInt } from "./bigint.ts";
import { $toPrimitive } from "./primitive.ts";

export function $isNonZero(value: Big): boolean {
  return value.$small !== 0;
}

export function $isSameBig(value: Big, other: Value): boolean {
  return other instanceof Big && big.compare(value, other) === 0;
}

/** A primitive that is no big integer, for a conversion to a number, a string or a key. */
export function $plainPrimitive(value: Value, hint: string): Value {
  const primitive = $toPrimitive(value, hint);
  if (!(primitive instanceof Big)) return primitive;
  return hint === "string" ? big.$bigTextOf(primitive, 10) : throwTypeError("cannot convert a BigInt to a number");
}

/** ECMAScript's ToNumeric. */
export function $numeric(value: Value): Value {
  const primitive = $toPrimitive(value, "number");
  return primitive instanceof Big ? primitive : +primitive;
}

function requireBig(value: Value): Big {
  return value instanceof Big ? value : throwTypeError("cannot mix BigInt and other types");
}

function operate(left: Value, right: Value, ofNumbers: Callback, ofBigs: (a: Big, b: Big) => Big): Value {
  const a = $numeric(left);
  const b = $numeric(right);
  return a instanceof Big || b instanceof Big ? ofBigs(requireBig(a), requireBig(b)) : ofNumbers(a, b);
}

export function $add(left: Value, right: Value): Value {
  const a = $toPrimitive(left, "default");
  const b = $toPrimitive(right, "default");
  if (typeof a === "string" || typeof b === "string") return `${a}${b}`;
  return a instanceof Big || b instanceof Big ? big.sum(requireBig(a), requireBig(b)) : +a + +b;
}

export function $subtract(left: Value, right: Value): Value {
  return operate(
    left,
    right,
    (a, b) => a - b,
    (a, b) => big.sum(a, big.negated(b)),
  );
}

export function $multiply(left: Value, right: Value): Value {
  return operate(left, right, (a, b) => a * b, big.product);
}

export function $divide(left: Value, right: Value): Value {
  return operate(left, right, (a, b) => a / b, big.quotient);
}

export function $remainder(left: Value, right: Value): Value {
  return operate(left, right, (a, b) => a % b, big.remainder);
}

export function $power(left: Value, right: Value): Value {
  return operate(left, right, (a, b) => a ** b, big.power);
}

export function $and(left: Value, right: Value): Value {
  return operate(
    left,
    right,
    (a, b) => a & b,
    (a, b) => big.bitwise(a, b, (x, y) => x & y),
  );
}

export function $or(left: Value, right: Value): Value {
  return operate(
    left,
    right,
    (a, b) => a | b,
    (a, b) => big.bitwise(a, b, (x, y) => x | y),
  );
}

export function $xor(left: Value, right: Value): Value {
  return operate(
    left,
    right,
    (a, b) => a ^ b,
    (a, b) => big.bitwise(a, b, (x, y) => x ^ y),
  );
}

export function $shiftLeft(left: Value, right: Value): Value {
  return operate(
    left,
    right,
    (a, b) => a << b,
    (a, b) => big.shifted(a, big.$numberOfBig(b)),
  );
}

export function $shiftRight(left: Value, right: Value): Value {
  return operate(
    left,
    right,
    (a, b) => a >> b,
    (a, b) => big.shifted(a, -big.$numberOfBig(b)),
  );
}

export function $shiftUnsigned(left: Value, right: Value): Value {
  return operate(
    left,
    right,
    (a, b) => a >>> b,
    () => throwTypeError("a BigInt has no unsigned shift"),
  );
}

export function $negate(value: Value): Value {
  const numeric = $numeric(value);
  return numeric instanceof Big ? big.negated(numeric) : -numeric;
}

export function $complement(value: Value): Value {
  const numeric = $numeric(value);
  return numeric instanceof Big ? $stepped(big.negated(numeric), -1) : ~numeric;
}

export function $stepped(value: Big, step: number): Big {
  return big.sum(value, big.$bigOfNumber(step));
}

/** Its sign says which is the greater. NaN if neither is, and they are not equal. */
export function $order(left: Value, right: Value): number {
  const a = $toPrimitive(left, "number");
  const b = $toPrimitive(right, "number");
  if (a instanceof Big) return orderOfBig(a, b);
  return b instanceof Big ? -orderOfBig(b, a) : a < b ? -1 : a > b ? 1 : a <= b ? 0 : NaN;
}

function orderOfBig(a: Big, other: Value): number {
  const b: Value = typeof other === "string" ? parsedBigInt(other) : other;
  if (b instanceof Big) return big.compare(a, b);
  const number = +b;
  if (number - number !== 0) return -number;
  return big.compare(a, big.$bigOfNumber($floor(number))) || $floor(number) - number;
}

export function $looselyEqual(left: Value, right: Value): boolean {
  if (isNullish(left) || isNullish(right)) return isNullish(left) && isNullish(right);
  if (isObject(left) && isObject(right)) return left === right;
  const a = $toPrimitive(left, "default");
  const b = $toPrimitive(right, "default");
  if (!(a instanceof Big || b instanceof Big)) return a == b;
  return !isNullish(a) && !isNullish(b) && typeof a !== "symbol" && typeof b !== "symbol" && $order(a, b) === 0;
}
