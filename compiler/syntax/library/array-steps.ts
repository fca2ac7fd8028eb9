// The methods that make an array, in ECMAScript's own steps: for any receiver, with its species, whatever the
// prototypes hold. `array.ts` has the shortcuts.

import {
  clampedIndex,
  isArray,
  isNullish,
  isObject,
  lengthOf,
  MAX_SAFE_INTEGER,
  relativeEnd,
  relativeIndex,
  requireArrayLength,
  requireConstructor,
  requireFunction,
  throwTypeError,
  toInteger,
} from "./arguments.ts";
import { Array, replace } from "./array.ts";
import { copiedAtOnce, isPlain, put } from "./elements.ts";
import { iterableOf } from "./iterator.ts";
import { toObject } from "./wrapper.ts";

/** Whether it is proved to be an array whose copies are plain arrays too. */
export function isOrdinary(array: Value): boolean {
  if (!$isArray(array) || !$hasPlainElements(array)) return false;
  if ($isOriginal(array, "constructor") && $isOriginal(Array, Symbol.species)) return true;
  return false;
}

/** ArraySpeciesCreate. */
function createLike(original: Value, length: number): Value {
  if ($isPristine(original)) return create(length);
  let kind = isArray(original) ? original.constructor : undefined;
  if (isObject(kind)) kind = kind[Symbol.species] ?? undefined;
  if (kind === undefined || kind === Array) return create(length);
  requireConstructor(kind);
  return new kind(length);
}

function create(length: number): Value[] {
  requireArrayLength(length);
  return $newArray(length >>> 0);
}

function isOtherClass(kind: Value): boolean {
  return kind !== Array && typeof kind === "function" && $isConstructor(kind);
}

function requireSafe(length: number): void {
  if (length > MAX_SAFE_INTEGER) throwTypeError("Invalid array length");
}

export function of(kind: Value, items: Value[]): Value {
  if (!isOtherClass(kind)) return items;
  const result = new kind(items.length);
  for (let i = 0; i < items.length; i++) put(result, i, items[i]);
  result.length = items.length;
  return result;
}

export function from(kind: Value, source: Value, mapper: Callback | undefined): Value {
  const items = iterableOf(source);
  let count = 0;
  let result: Value;
  if (items !== undefined) {
    result = isOtherClass(kind) ? new kind() : [];
    for (const item of items) {
      put(result, count, mapper === undefined ? item : mapper(item, count));
      count++;
    }
  } else {
    const length = clampedIndex(source.length, MAX_SAFE_INTEGER);
    result = isOtherClass(kind) ? new kind(length) : create(length);
    for (; count < length; count++) {
      put(result, count, mapper === undefined ? source[count] : mapper(source[count], count));
    }
  }
  result.length = count;
  return result;
}

export function concat(receiver: Value, items: Value[]): Value {
  const array = toObject(receiver);
  const result = createLike(array, 0);
  let count = append(result, 0, array);
  for (let i = 0; i < items.length; i++) count = append(result, count, items[i]);
  result.length = count;
  return result;
}

/** Adds one operand of `concat` after `count` elements, and returns the new count. */
function append(result: Value, count: number, item: Value): number {
  const isSpread = isSpreadable(item);
  const length = isSpread ? lengthOf(item) : 1;
  requireSafe(count + length);
  if (isSpread) copyRange(result, count, item, 0, length);
  else put(result, count, item);
  return count + length;
}

function isSpreadable(item: Value): boolean {
  if (!isObject(item)) return false;
  if ($isArray(item) && $isPristine(item)) return true;
  const choice = item[Symbol.isConcatSpreadable];
  return choice === undefined ? isArray(item) : !!choice;
}

function copyRange(result: Value, to: number, source: Value, from: number, count: number): void {
  if (isPlain(result) && result !== source && copiedAtOnce(result, to, source, from, count)) return;
  for (let i = 0; i < count; i++) {
    if (from + i in source) put(result, to + i, source[from + i]);
  }
}

function copyOf(array: Value, start: number, count: number): Value {
  const result = createLike(array, count);
  copyRange(result, 0, array, start, count);
  result.length = count;
  return result;
}

export function slice(receiver: Value, start: Value, end: Value): Value {
  const array = toObject(receiver);
  const length = lengthOf(array);
  const from = relativeIndex(start, length);
  return copyOf(array, from, $max(relativeEnd(end, length) - from, 0));
}

export function splice(array: Value, length: number, start: number, count: number, items: Value[]): Value {
  requireSafe(length - count + items.length);
  const removed = copyOf(array, start, count);
  replace(array, length, start, count, items);
  return removed;
}

export function map(receiver: Value, mapper: Callback, thisArg: Value): Value {
  const array = toObject(receiver);
  const length = lengthOf(array);
  requireFunction(mapper);
  const result = createLike(array, length);
  for (let i = 0; i < length; i++) {
    if (i in array) put(result, i, $apply(mapper, thisArg, [array[i], i, array]));
  }
  return result;
}

export function filter(receiver: Value, test: Callback, thisArg: Value): Value {
  const array = toObject(receiver);
  const length = lengthOf(array);
  requireFunction(test);
  const result = createLike(array, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in array)) continue;
    const value = array[i];
    if ($apply(test, thisArg, [value, i, array])) put(result, count++, value);
  }
  return result;
}

export function flat(receiver: Value, depth: Value): Value {
  const array = toObject(receiver);
  const length = lengthOf(array);
  const levels = depth === undefined ? 1 : toInteger(depth);
  const result = createLike(array, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (i in array) count = flatten(result, count, array[i], levels);
  }
  return result;
}

export function flatMap(receiver: Value, mapper: Callback, thisArg: Value): Value {
  const array = toObject(receiver);
  const length = lengthOf(array);
  requireFunction(mapper);
  const result = createLike(array, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (i in array) count = flatten(result, count, $apply(mapper, thisArg, [array[i], i, array]), 1);
  }
  return result;
}

/** Adds a value after `count` elements, opened up to `depth` levels, and returns the new count. */
function flatten(result: Value, count: number, value: Value, depth: number): number {
  if (depth < 1 || !isArray(value)) {
    put(result, count, value);
    return count + 1;
  }
  for (let i = 0, length = lengthOf(value); i < length; i++) {
    if (i in value) count = flatten(result, count, value[i], depth - 1);
  }
  return count;
}

/** SpeciesConstructor, as typed arrays use it; `undefined` if the default applies. */
export function speciesOf(object: Value): Value {
  const kind = object.constructor;
  if (kind === undefined) return undefined;
  if (!isObject(kind)) throwTypeError("the constructor is not an object");
  const species = kind[Symbol.species];
  if (isNullish(species)) return undefined;
  requireConstructor(species);
  return species;
}
