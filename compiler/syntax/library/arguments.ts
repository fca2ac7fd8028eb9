// Checks and conversions of arguments. Each tests the usual type first, so that the rest folds away.

import { Array } from "./array.ts";
import { coded, RangeError, TypeError } from "./error.ts";
import { targetOf } from "./traps.ts";

export const MAX_SAFE_INTEGER = 9007199254740991;
export const MAX_ARRAY_LENGTH = 4294967295;

export function isObject(value: Value): boolean {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

export function isNullish(value: Value): boolean {
  return value === undefined || value === null;
}

export function throwTypeError(message: string): never {
  throw new TypeError(message);
}

export function requireFunction(value: Value): void {
  if (typeof value !== "function") throwTypeError("the callback is not a function");
}

/** For Node's own functions, whose errors have a code. */
export function requireCallback(value: Value): void {
  if (typeof value !== "function") throw coded(new TypeError("the callback is not a function"), "ERR_INVALID_ARG_TYPE");
}

export function requireConstructor(value: Value): void {
  if (!$isConstructor(value)) throwTypeError("the value is not a constructor");
}

export function requireObject(value: Value): void {
  if (!isObject(value)) throwTypeError("the value is not an object");
}

export function requirePresent(value: Value): void {
  if (value === undefined || value === null) throwTypeError("cannot convert undefined or null to an object");
}

/** ECMAScript's IsArray, which looks through proxies. */
export function isArray(value: Value): boolean {
  while ($reflects() && $isProxy(value)) value = targetOf(value);
  // Compiled code lays that one out as a plain object.
  return $isArray(value) || ($reflects() && value === Array.prototype);
}

/** ECMAScript's IsRegExp. */
export function isRegExp(value: Value): boolean {
  if (!isObject(value)) return false;
  const matcher = value[Symbol.match];
  return matcher === undefined ? "$pattern" in value : !!matcher;
}

/** ECMAScript's ToPropertyKey. An object may convert to a symbol, so a literal is left to convert it. */
export function toKey(value: Value): Key {
  if ($hasSymbols() && typeof value === "symbol") return value;
  return $hasSymbols() && isObject(value) ? $ownKeys({ [value]: 0 })[0] : `${value}`;
}

/** ECMAScript's ToIntegerOrInfinity. Adding 0 turns -0 into 0. */
export function toInteger(value: Value): number {
  const number = +value;
  return number === number ? $trunc(number) + 0 : 0;
}

/** ECMAScript's ToIndex. */
export function toIndex(value: Value): number {
  const index = toInteger(value);
  if (index < 0 || index > MAX_SAFE_INTEGER) throw new RangeError("the index is out of range");
  return index;
}

/** A position in 0..=length. */
export function clampedIndex(value: Value, length: number): number {
  return $min($max(toInteger(value), 0), length);
}

/** A position in 0..=length, where a negative one counts from the end. */
export function relativeIndex(value: Value, length: number): number {
  const index = toInteger(value);
  return index < 0 ? $max(length + index, 0) : $min(index, length);
}

/** The same for the end of a range, which may be left out. */
export function relativeEnd(value: Value, length: number): number {
  return value === undefined ? length : relativeIndex(value, length);
}

/** The index that `at` and `with` mean. It may lie outside the array. */
export function elementIndex(value: Value, length: number): number {
  const index = toInteger(value);
  return index < 0 ? length + index : index;
}

/** The length of an array, or of an object that stands in for one. */
export function lengthOf(array: Value): number {
  return $isArray(array) || $isTyped(array) ? array.length : lengthOfArrayLike(array);
}

function lengthOfArrayLike(value: Value): number {
  requireReceiver(value);
  return clampedIndex(value.length, MAX_SAFE_INTEGER);
}

export function requireArrayLength(length: number): void {
  if (length >>> 0 !== length) throw new RangeError("Invalid array length");
}

/** A program that reflects has wrapped a primitive by now. */
export function requireReceiver(value: Value): void {
  if (isObject(value)) return;
  requirePresent(value);
  $unsupported("an array method on a primitive");
}

/** Gives an array method's callback its `this`, so that the loop can make a plain call. */
export function withThis(callback: Callback, thisArg: Value): Callback {
  return (value, key, collection) => $apply(callback, thisArg, [value, key, collection]);
}
