// `Array` and the methods of arrays. They also work on any object with a `length`. Where a program can tell how a
// result is made, `array-steps.ts` takes over.

import {
  clampedIndex,
  elementIndex,
  isArray,
  lengthOf,
  MAX_ARRAY_LENGTH,
  MAX_SAFE_INTEGER,
  relativeEnd,
  relativeIndex,
  requireArrayLength,
  requireFunction,
  requireReceiver,
  throwTypeError,
  toInteger,
  withThis,
} from "./arguments.ts";
import { fromAsync } from "./array-from-async.ts";
import * as steps from "./array-steps.ts";
import {
  contains,
  copiedAtOnce,
  copyWithin,
  every,
  fill,
  find,
  findIndex,
  forEach,
  indexOf,
  isPlain,
  join,
  joinedByLocale,
  joinedByMethod,
  lastIndexOf,
  moveElements,
  reduce,
  reduceRight,
  requireElementIndex,
  reverse,
  some,
} from "./elements.ts";
import { ArrayEntries, ArrayKeys, ArrayValues, isIterable } from "./iterator.ts";
import { $iteratesByIndex } from "./language.ts";
import { requireComparator, sortedElements } from "./sort.ts";
import { toObject } from "./wrapper.ts";

export class Array {
  $$length = 0;

  constructor(...items: Value[]) {
    const array = construct(items);
    if (new.target !== Array) $setPrototype(array, $prototypeOf(this));
    return array;
  }
  static $new$1(length: Value): Value[] {
    return typeof length === "number" ? withHoles(length) : [length];
  }

  static $call(...items: Value[]): Value[] {
    return construct(items);
  }
  static $call$1(length: Value): Value[] {
    return typeof length === "number" ? withHoles(length) : [length];
  }

  static isArray(value: Value): boolean {
    return $reflects() ? isArray(value) : $isArray(value);
  }

  static get [Symbol.species](): Value {
    return this;
  }

  static of(...items: Value[]): Value[] {
    if ($reflects()) return steps.of(this, items);
    requireNoOtherClass(this);
    return items;
  }

  static from(source: Value, mapper: Value, thisArg: Value): Value[] {
    if (mapper !== undefined) requireFunction(mapper);
    if (mapper !== undefined && thisArg !== undefined) mapper = mapperWithThis(mapper, thisArg);
    if ($hasSymbols() && !(this === Array && ($iteratesByIndex(source) || ($isArray(source) && $isPristine(source)))))
      return steps.from(this, source, mapper);
    requireNoOtherClass(this);
    const result: Value[] = [];
    if (mapper === undefined && $isArray(source) && copiedAtOnce(result, 0, source, 0, source.length)) return result;
    if (isIterable(source)) {
      for (const item of source) $push(result, mapper === undefined ? item : mapper(item, result.length));
    } else {
      const length = clampedIndex(source.length, MAX_SAFE_INTEGER);
      requireArrayLength(length);
      for (let i = 0; i < length; i++) $push(result, mapper === undefined ? source[i] : mapper(source[i], i));
    }
    return result;
  }

  static fromAsync(items: Value, mapper: Value, thisArg: Value): Value {
    return fromAsync(this, items, mapper, thisArg);
  }

  // Adding and removing.

  push(this: Value[], ...items: Value[]): number {
    if (!isPlain(this)) return pushSlowly(this, items);
    for (let i = 0; i < items.length; i++) $push(this, items[i]);
    return this.length;
  }
  push$1(this: Value[], item: Value): number {
    if (!isPlain(this)) return pushSlowly(this, [item]);
    $push(this, item);
    return this.length;
  }

  pop(this: Value[]): Value {
    return isPlain(this) ? $pop(this) : popSlowly(this);
  }

  shift(this: Value[]): Value {
    return isPlain(this) ? $shift(this) : shiftSlowly(this);
  }

  unshift(this: Value[], ...items: Value[]): number {
    const array = $reflects() ? toObject(this) : this;
    return replace(array, lengthOf(array), 0, 0, items);
  }

  splice(this: Value[], ...values: Value[]): Value[] {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    const start = values.length === 0 ? 0 : relativeIndex(values[0], length);
    const count = removalCount(values, length - start);
    return splice(array, length, start, count, inserted(values));
  }
  splice$2(this: Value[], position: Value, deleteCount: Value): Value[] {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    const start = relativeIndex(position, length);
    const count = clampedIndex(deleteCount, length - start);
    return splice(array, length, start, count, []);
  }
  splice$3(this: Value[], position: Value, deleteCount: Value, item: Value): Value[] {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    const start = relativeIndex(position, length);
    const count = clampedIndex(deleteCount, length - start);
    return splice(array, length, start, count, [item]);
  }

  // Changing in place.

  fill(this: Value[], value: Value, start: Value, end: Value): Value[] {
    const array = $reflects() ? toObject(this) : this;
    fill(array, value, start, end);
    return array;
  }
  fill$1(this: Value[], value: Value): Value[] {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    for (let i = 0; i < length; i++) array[i] = value;
    return array;
  }

  copyWithin(this: Value[], target: Value, start: Value, end: Value): Value[] {
    const array = $reflects() ? toObject(this) : this;
    copyWithin(array, target, start, end);
    return array;
  }

  reverse(this: Value[]): Value[] {
    const array = $reflects() ? toObject(this) : this;
    reverse(array);
    return array;
  }

  sort(this: Value[], compare: Value): Value[] {
    requireComparator(compare);
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    if (length < 2) return array;
    const sorted = sortedElements(array, length, compare, true);
    for (let i = 0; i < sorted.length; i++) array[i] = sorted[i];
    for (let i = sorted.length; i < length; i++) delete array[i];
    return array;
  }

  // Copying.

  concat(this: Value[], ...items: Value[]): Value[] {
    if ($hasSymbols()) return steps.concat(this, items);
    requireReceiver(this);
    const result: Value[] = [];
    append(result, this);
    for (let i = 0; i < items.length; i++) append(result, items[i]);
    return result;
  }

  slice(this: Value[], start: Value, end: Value): Value[] {
    if ($reflects() && !steps.isOrdinary(this)) return steps.slice(this, start, end);
    const length = lengthOf(this);
    return slice(this, relativeIndex(start, length), relativeEnd(end, length));
  }

  flat(this: Value[], depth: Value): Value[] {
    if ($reflects()) return steps.flat(this, depth);
    const result: Value[] = [];
    flatten(result, this, lengthOf(this), depth === undefined ? 1 : toInteger(depth));
    return result;
  }

  toReversed(this: Value[]): Value[] {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    requireCopyable(array, length);
    const result: Value[] = [];
    for (let i = length - 1; i >= 0; i--) $push(result, array[i]);
    return result;
  }

  toSorted(this: Value[], compare: Value): Value[] {
    requireComparator(compare);
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    requireCopyable(array, length);
    const sorted = sortedElements(array, length, compare, false);
    while (sorted.length < length) $push(sorted, undefined);
    return sorted;
  }

  toSpliced(this: Value[], ...values: Value[]): Value[] {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    const start = values.length === 0 ? 0 : relativeIndex(values[0], length);
    const count = removalCount(values, length - start);
    const newLength = length - count + $max(values.length - 2, 0);
    requireSafeLength(array, newLength);
    requireArrayLength(newLength);
    const result: Value[] = [];
    for (let i = 0; i < start; i++) $push(result, array[i]);
    for (let i = 2; i < values.length; i++) $push(result, values[i]);
    for (let i = start + count; i < length; i++) $push(result, array[i]);
    return result;
  }

  with(this: Value[], position: Value, value: Value): Value[] {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    const index = elementIndex(position, length);
    requireElementIndex(index, length);
    requireCopyable(array, length);
    const result: Value[] = [];
    for (let i = 0; i < length; i++) $push(result, i === index ? value : array[i]);
    return result;
  }

  // Searching.

  at(this: Value[], position: Value): Value {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    const index = elementIndex(position, length);
    return index >= 0 && index < length ? array[index] : undefined;
  }

  includes(this: Value[], value: Value, start: Value): boolean {
    return contains(this, value, start);
  }

  indexOf(this: Value[], value: Value, start: Value): number {
    return indexOf(this, value, start);
  }

  lastIndexOf(this: Value[], value: Value, ...start: Value[]): number {
    return lastIndexOf(this, value, start.length === 0 ? -1 : start[0]);
  }

  find(this: Value[], test: Callback, thisArg: Value): Value {
    return find(this, test, thisArg, false);
  }

  findLast(this: Value[], test: Callback, thisArg: Value): Value {
    return find(this, test, thisArg, true);
  }

  findIndex(this: Value[], test: Callback, thisArg: Value): number {
    return findIndex(this, test, thisArg, false);
  }

  findLastIndex(this: Value[], test: Callback, thisArg: Value): number {
    return findIndex(this, test, thisArg, true);
  }

  every(this: Value[], test: Callback, thisArg: Value): boolean {
    return every(this, test, thisArg);
  }

  some(this: Value[], test: Callback, thisArg: Value): boolean {
    return some(this, test, thisArg);
  }

  // Visiting.

  forEach(this: Value[], visit: Callback, thisArg: Value): void {
    forEach(this, visit, thisArg);
  }

  map(this: Value[], mapper: Callback, thisArg: Value): Value[] {
    if ($reflects() && !steps.isOrdinary(this)) return steps.map(this, mapper, thisArg);
    const length = lengthOf(this);
    requireFunction(mapper);
    if (thisArg !== undefined) mapper = withThis(mapper, thisArg);
    requireCopyable(this, length);
    const result = $newArray(length);
    for (let i = 0; i < length; i++) {
      if (i in this) result[i] = mapper(this[i], i, this);
    }
    return result;
  }

  filter(this: Value[], test: Callback, thisArg: Value): Value[] {
    if ($reflects() && !steps.isOrdinary(this)) return steps.filter(this, test, thisArg);
    const length = lengthOf(this);
    requireFunction(test);
    if (thisArg !== undefined) test = withThis(test, thisArg);
    const result: Value[] = [];
    for (let i = 0; i < length; i++) {
      if (!(i in this)) continue;
      const value = this[i];
      if (test(value, i, this)) $push(result, value);
    }
    return result;
  }

  flatMap(this: Value[], mapper: Callback, thisArg: Value): Value[] {
    if ($reflects()) return steps.flatMap(this, mapper, thisArg);
    const length = lengthOf(this);
    requireFunction(mapper);
    if (thisArg !== undefined) mapper = withThis(mapper, thisArg);
    const result: Value[] = [];
    for (let i = 0; i < length; i++) {
      if (!(i in this)) continue;
      const mapped = mapper(this[i], i, this);
      if ($isArray(mapped)) appendPresent(result, mapped);
      else $push(result, mapped);
    }
    return result;
  }

  reduce(this: Value[], combine: Callback, ...initial: Value[]): Value {
    return reduce(this, combine, initial.length > 0, initial.length > 0 ? initial[0] : undefined);
  }
  reduce$1(this: Value[], combine: Callback): Value {
    return reduce(this, combine, false, undefined);
  }
  reduce$2(this: Value[], combine: Callback, result: Value): Value {
    const array = $reflects() ? toObject(this) : this;
    const length = lengthOf(array);
    requireFunction(combine);
    for (let i = 0; i < length; i++) {
      if (i in array) result = combine(result, array[i], i, array);
    }
    return result;
  }

  reduceRight(this: Value[], combine: Callback, ...initial: Value[]): Value {
    return reduceRight(this, combine, initial.length > 0, initial.length > 0 ? initial[0] : undefined);
  }

  keys(): ArrayKeys {
    const array = $reflects() ? toObject(this) : this;
    requireReceiver(array);
    return new ArrayKeys(array);
  }

  values(): ArrayValues {
    const array = $reflects() ? toObject(this) : this;
    requireReceiver(array);
    return new ArrayValues(array);
  }

  entries(): ArrayEntries {
    const array = $reflects() ? toObject(this) : this;
    requireReceiver(array);
    return new ArrayEntries(array);
  }

  // As text.

  join(this: Value[], separator: Value): string {
    return join(this, separator);
  }

  toLocaleString(locale: Value, options: Value): string {
    return joinedByLocale($reflects() ? toObject(this) : this, locale, options);
  }

  toString(): string {
    return joinedByMethod(this);
  }
}

/** How many of the `available` elements the arguments of `splice` remove. */
function removalCount(values: Value[], available: number): number {
  return values.length === 0 ? 0 : values.length === 1 ? available : clampedIndex(values[1], available);
}

function inserted(values: Value[]): Value[] {
  const items: Value[] = [];
  for (let i = 2; i < values.length; i++) $push(items, values[i]);
  return items;
}

/** `of` and `from` would construct any other class that they are called on. */
function requireNoOtherClass(receiver: Value): void {
  if (typeof receiver === "function" && receiver !== Array) $unsupported("Array.of or Array.from on another class");
}

/** Only an object that stands in for an array can be too long for a copy. */
function requireCopyable(source: Value, length: number): void {
  if (!$isArray(source)) requireArrayLength(length);
}

function requireSafeLength(array: Value, length: number): void {
  if (!$isArray(array) && length > MAX_SAFE_INTEGER) throwTypeError("Invalid array length");
}

function withHoles(length: number): Value[] {
  requireArrayLength(length);
  return $newArray(length >>> 0);
}

function construct(items: Value[]): Value {
  return items.length === 1 && typeof items[0] === "number" ? withHoles(items[0]) : items;
}

function mapperWithThis(mapper: Callback, thisArg: Value): Callback {
  return (value, index) => $apply(mapper, thisArg, [value, index]);
}

function slice(array: Value[], start: number, end: number): Value[] {
  const length = $max(end - start, 0);
  requireCopyable(array, length);
  const result = $newArray(length);
  if (copiedAtOnce(result, 0, array, start, length)) return result;
  for (let i = start; i < end; i++) {
    if (i in array) result[i - start] = array[i];
  }
  return result;
}

/** `length` is from before the arguments were converted, which may have changed the array. */
function splice(array: Value[], length: number, start: number, count: number, items: Value[]): Value[] {
  if ($reflects() && !steps.isOrdinary(array)) return steps.splice(array, length, start, count, items);
  requireSafeLength(array, length - count + items.length);
  const removed = slice(array, start, start + count);
  replace(array, length, start, count, items);
  return removed;
}

/** Puts `items` in place of `count` elements, and returns the new length. */
export function replace(array: Value[], length: number, start: number, count: number, items: Value[]): number {
  const newLength = length - count + items.length;
  requireSafeLength(array, newLength);
  const isDirect = isPlain(array);
  if (isDirect && newLength > length) array.length = newLength;
  if (count !== items.length) moveElements(array, start + items.length, start + count, length - start - count, true);
  if (!isDirect) {
    for (let i = length - 1; i >= newLength; i--) delete array[i];
  }
  for (let i = 0; i < items.length; i++) array[start + i] = items[i];
  array.length = newLength;
  return newLength;
}

// `push`, `pop` and `shift` of what is not a plain array.

function pushSlowly(array: Value[], items: Value[]): number {
  if ($reflects()) array = toObject(array);
  let length = lengthOf(array);
  requireSafeLength(array, length + items.length);
  // `$push` stops there too, and the result must not depend on a proof.
  if ($isArray(array) && length + items.length > MAX_ARRAY_LENGTH && $isExtensible(array)) {
    $unsupported("a push onto an array of the greatest length");
  }
  for (let i = 0; i < items.length; i++) array[length++] = items[i];
  array.length = length;
  return length;
}

function popSlowly(array: Value[]): Value {
  if ($reflects()) array = toObject(array);
  const last = lengthOf(array) - 1;
  const value = last < 0 ? undefined : array[last];
  if (last >= 0) delete array[last];
  array.length = $max(last, 0);
  return value;
}

function shiftSlowly(array: Value[]): Value {
  if ($reflects()) array = toObject(array);
  const length = lengthOf(array);
  const value = length === 0 ? undefined : array[0];
  replace(array, length, 0, $min(length, 1), []);
  return value;
}

/** Adds one argument of `concat`. */
function append(result: Value[], item: Value): void {
  if (!$isArray(item)) return $push(result, item);
  if (copiedAtOnce(result, result.length, item, 0, item.length)) return;
  for (let i = 0; i < item.length; i++) {
    if (i in item) $push(result, item[i]);
    else result.length++;
  }
}

function appendPresent(result: Value[], array: Value[]): void {
  for (let i = 0; i < array.length; i++) {
    if (i in array) $push(result, array[i]);
  }
}

function flatten(result: Value[], array: Value[], length: number, depth: number): void {
  for (let i = 0; i < length; i++) {
    if (!(i in array)) continue;
    const value = array[i];
    if (depth < 1 || !$isArray(value)) $push(result, value);
    else if (depth === 1) appendPresent(result, value);
    else flatten(result, value, value.length, depth - 1);
  }
}
