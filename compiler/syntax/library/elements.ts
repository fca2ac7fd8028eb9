// The methods that arrays and typed arrays share. `i in array` tells an element from a hole.

import {
  elementIndex,
  lengthOf,
  MAX_ARRAY_LENGTH,
  relativeEnd,
  relativeIndex,
  requireFunction,
  requireReceiver,
  throwTypeError,
  withThis,
} from "./arguments.ts";
import { RangeError } from "./error.ts";
import { describe } from "./object.ts";
import { toObject } from "./wrapper.ts";

/** Up to this many elements, a loop is faster than a call of the runtime. */
export const SHORT = 16;

/** Whether `$push` and its kin do to it what the steps of the specification would. */
export function isPlain(array: Value): boolean {
  if ($isArray(array) && $isExtensible(array) && ($hasPlainElements(array) || $isPristine(array))) return true;
  return false;
}

/** Defines an element, past any setter. */
export function put(array: Value, index: number, value: Value): void {
  if (isPlain(array)) array[index] = value;
  else $define(array, index, value);
}

/** Whether it has copied a range at once. A short one is better left to the caller, where the optimizer sees it. */
export function copiedAtOnce(target: Value, to: number, source: Value, from: number, count: number): boolean {
  return count >= SHORT && $isArray(target) && $isArray(source) && $copyElements(target, to, source, from, count);
}

export function fill(array: Value, value: Value, start: Value, end: Value): void {
  const length = lengthOf(array);
  const from = relativeIndex(start, length);
  const to = relativeEnd(end, length);
  for (let i = from; i < to; i++) array[i] = value;
}

export function copyWithin(array: Value, target: Value, start: Value, end: Value): void {
  const length = lengthOf(array);
  const to = relativeIndex(target, length);
  const from = relativeIndex(start, length);
  moveElements(array, to, from, $min(relativeEnd(end, length) - from, length - to), false);
}

/** The two ranges may overlap. To make room for an insertion, it goes downward even if they do not. */
export function moveElements(array: Value, to: number, from: number, count: number, isInsertion: boolean): void {
  if (count <= 0) return;
  if (isPlain(array) && $max(to, from) + count <= array.length) {
    $moveElements(array, to, from, count);
  } else if ($isTyped(array) && $moveTyped(array, to, array, from, count)) {
    return;
  } else if (to > from && (isInsertion || to < from + count)) {
    for (let i = count - 1; i >= 0; i--) moveElement(array, to + i, from + i);
  } else {
    for (let i = 0; i < count; i++) moveElement(array, to + i, from + i);
  }
}

function moveElement(array: Value, to: number, from: number): void {
  if (from in array) array[to] = array[from];
  else delete array[to];
}

export function reverse(array: Value): void {
  if ($reflects()) return reverseByTheSteps(array);
  for (let low = 0, high = lengthOf(array) - 1; low < high; low++, high--) {
    const present = low in array;
    const value = array[low];
    moveElement(array, low, high);
    if (present) array[high] = value;
    else delete array[high];
  }
}

function reverseByTheSteps(array: Value): void {
  for (let low = 0, high = lengthOf(array) - 1; low < high; low++, high--) {
    const hasLow = low in array;
    const lowValue = hasLow ? array[low] : undefined;
    const hasHigh = high in array;
    if (hasHigh) array[low] = array[high];
    else if (hasLow) delete array[low];
    if (hasLow) array[high] = lowValue;
    else if (hasHigh) delete array[high];
  }
}

export function requireElementIndex(index: number, length: number): void {
  if (index < 0 || index >= length) throw new RangeError(`Invalid index: ${index}`);
}

export function contains(array: Value, value: Value, start: Value): boolean {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  if (length === 0) return false;
  for (let i = firstCandidate(array, value, relativeIndex(start, length)); i < length; i++) {
    if (sameValueZero(array[i], value)) return true;
  }
  return false;
}

/** A short array is better searched in place, where it may be replaced by its elements. */
function firstCandidate(array: Value, value: Value, from: number): number {
  if (!$isArray(array) || array.length < SHORT || ($hasBigInts() && typeof value === "bigint")) return from;
  return from < array.length ? $skipUnequal(array, value, from) : from;
}

export function sameValueZero(a: Value, b: Value): boolean {
  return a === b || (a !== a && b !== b);
}

export function indexOf(array: Value, value: Value, start: Value): number {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  if (length === 0) return -1;
  for (let i = firstCandidate(array, value, relativeIndex(start, length)); i < length; i++) {
    if ($reflects() ? i in array && array[i] === value : array[i] === value && i in array) return i;
  }
  return -1;
}

export function lastIndexOf(array: Value, value: Value, start: Value): number {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  if (length === 0) return -1;
  for (let i = $min(elementIndex(start, length), length - 1); i >= 0; i--) {
    if ($reflects() ? i in array && array[i] === value : array[i] === value && i in array) return i;
  }
  return -1;
}

export function find(array: Value, test: Callback, thisArg: Value, backward: boolean): Value {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  requireFunction(test);
  if (thisArg !== undefined) test = withThis(test, thisArg);
  for (let i = 0; i < length; i++) {
    const index = backward ? length - 1 - i : i;
    const value = array[index];
    if (test(value, index, array)) return value;
  }
  return undefined;
}

export function findIndex(array: Value, test: Callback, thisArg: Value, backward: boolean): number {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  requireFunction(test);
  if (thisArg !== undefined) test = withThis(test, thisArg);
  for (let i = 0; i < length; i++) {
    const index = backward ? length - 1 - i : i;
    if (test(array[index], index, array)) return index;
  }
  return -1;
}

export function every(array: Value, test: Callback, thisArg: Value): boolean {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  requireFunction(test);
  if (thisArg !== undefined) test = withThis(test, thisArg);
  for (let i = 0; i < length; i++) {
    if (i in array && !test(array[i], i, array)) return false;
  }
  return true;
}

export function some(array: Value, test: Callback, thisArg: Value): boolean {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  requireFunction(test);
  if (thisArg !== undefined) test = withThis(test, thisArg);
  for (let i = 0; i < length; i++) {
    if (i in array && test(array[i], i, array)) return true;
  }
  return false;
}

export function forEach(array: Value, visit: Callback, thisArg: Value): void {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  requireFunction(visit);
  if (thisArg !== undefined) visit = withThis(visit, thisArg);
  for (let i = 0; i < length; i++) {
    if (i in array) visit(array[i], i, array);
  }
}

export function reduce(array: Value, combine: Callback, hasInitial: boolean, initial: Value): Value {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  requireFunction(combine);
  let i = 0;
  if (!hasInitial) {
    while (i < length && !(i in array)) i++;
    if (i === length) throwTypeError("Reduce of empty array with no initial value");
  }
  let result = hasInitial ? initial : array[i++];
  for (; i < length; i++) {
    if (i in array) result = combine(result, array[i], i, array);
  }
  return result;
}

export function reduceRight(array: Value, combine: Callback, hasInitial: boolean, initial: Value): Value {
  if ($reflects()) array = toObject(array);
  let i = lengthOf(array) - 1;
  requireFunction(combine);
  if (!hasInitial) {
    while (i >= 0 && !(i in array)) i--;
    if (i < 0) throwTypeError("Reduce of empty array with no initial value");
  }
  let result = hasInitial ? initial : array[i--];
  for (; i >= 0; i--) {
    if (i in array) result = combine(result, array[i], i, array);
  }
  return result;
}

/** An array whose conversion leads back to itself is empty the second time, as in every engine. */
export function join(array: Value, separator: Value): string {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  if (length > MAX_ARRAY_LENGTH) throwTypeError("Invalid array length");
  const between = separator === undefined ? "," : `${separator}`;
  if (!$beginJoin(array)) return "";
  try {
    let text = "";
    for (let i = 0; i < length; i++) {
      if (i > 0) text += between;
      const value = array[i];
      if (value !== undefined && value !== null) text += `${value}`;
    }
    return text;
  } finally {
    $endJoin(array);
  }
}

export function joinedByLocale(array: Value, locale: Value, options: Value): string {
  const length = lengthOf(array);
  if (!$beginJoin(array)) return "";
  try {
    let text = "";
    for (let i = 0; i < length; i++) {
      if (i > 0) text += ",";
      const value = array[i];
      if (value !== undefined && value !== null) text += `${value.toLocaleString(locale, options)}`;
    }
    return text;
  } finally {
    $endJoin(array);
  }
}

export function joinedByMethod(array: Value): string {
  if ($reflects()) array = toObject(array);
  requireReceiver(array);
  const method = array.join;
  return typeof method === "function" ? $apply(method, array, []) : describe(array);
}
