// `Array` and the methods of arrays. They also work on any object with a `length`.

import {
  clampedIndex,
  elementIndex,
  lengthOf,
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
import {
  contains,
  copyWithin,
  every,
  fill,
  find,
  findIndex,
  forEach,
  indexOf,
  join,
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
import { requireComparator, sortedElements } from "./sort.ts";

export class Array {
  constructor(...items: Value[]) {
    if (new.target !== Array) $unsupported("a subclass of Array");
    return construct(items);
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
    return $isArray(value);
  }

  static of(...items: Value[]): Value[] {
    requireNoOtherClass(this);
    return items;
  }

  static from(source: Value, mapper: Value, thisArg: Value): Value[] {
    requireNoOtherClass(this);
    if (mapper !== undefined) requireFunction(mapper);
    if (mapper !== undefined && thisArg !== undefined) mapper = mapperWithThis(mapper, thisArg);
    const result: Value[] = [];
    if (isIterable(source)) {
      for (const item of source) $push(result, mapper === undefined ? item : mapper(item, result.length));
    } else {
      const length = clampedIndex(source.length, MAX_SAFE_INTEGER);
      requireArrayLength(length);
      for (let i = 0; i < length; i++) $push(result, mapper === undefined ? source[i] : mapper(source[i], i));
    }
    return result;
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
    return replace(this, lengthOf(this), 0, 0, items);
  }

  splice(this: Value[], ...values: Value[]): Value[] {
    const length = lengthOf(this);
    const start = relativeIndex(values[0], length);
    const count = values.length === 1 ? length - start : clampedIndex(values[1], length - start);
    return splice(this, length, start, count, slice(values, 2, values.length));
  }
  splice$2(this: Value[], position: Value, deleteCount: Value): Value[] {
    const length = lengthOf(this);
    const start = relativeIndex(position, length);
    const count = clampedIndex(deleteCount, length - start);
    return splice(this, length, start, count, []);
  }
  splice$3(this: Value[], position: Value, deleteCount: Value, item: Value): Value[] {
    const length = lengthOf(this);
    const start = relativeIndex(position, length);
    const count = clampedIndex(deleteCount, length - start);
    return splice(this, length, start, count, [item]);
  }

  // Changing in place.

  fill(this: Value[], value: Value, start: Value, end: Value): Value[] {
    fill(this, value, start, end);
    return this;
  }
  fill$1(this: Value[], value: Value): Value[] {
    const length = lengthOf(this);
    for (let i = 0; i < length; i++) this[i] = value;
    return this;
  }

  copyWithin(this: Value[], target: Value, start: Value, end: Value): Value[] {
    copyWithin(this, target, start, end);
    return this;
  }

  reverse(this: Value[]): Value[] {
    reverse(this);
    return this;
  }

  sort(this: Value[], compare: Value): Value[] {
    requireComparator(compare);
    const length = lengthOf(this);
    if (length < 2) return this;
    const sorted = sortedElements(this, length, compare);
    for (let i = 0; i < sorted.length; i++) this[i] = sorted[i];
    for (let i = sorted.length; i < length; i++) delete this[i];
    return this;
  }

  // Copying.

  concat(this: Value[], ...items: Value[]): Value[] {
    requireReceiver(this);
    const result: Value[] = [];
    append(result, this);
    for (let i = 0; i < items.length; i++) append(result, items[i]);
    return result;
  }

  slice(this: Value[], start: Value, end: Value): Value[] {
    const length = lengthOf(this);
    return slice(this, relativeIndex(start, length), relativeEnd(end, length));
  }

  flat(this: Value[], depth: Value): Value[] {
    const result: Value[] = [];
    flatten(result, this, lengthOf(this), depth === undefined ? 1 : toInteger(depth));
    return result;
  }

  toReversed(this: Value[]): Value[] {
    const length = lengthOf(this);
    requireCopyable(this, length);
    const result: Value[] = [];
    for (let i = length - 1; i >= 0; i--) $push(result, this[i]);
    return result;
  }

  toSorted(this: Value[], compare: Value): Value[] {
    requireComparator(compare);
    const length = lengthOf(this);
    requireCopyable(this, length);
    const sorted = sortedElements(this, length, compare);
    while (sorted.length < length) $push(sorted, undefined);
    return sorted;
  }

  toSpliced(this: Value[], ...values: Value[]): Value[] {
    const length = lengthOf(this);
    const start = relativeIndex(values[0], length);
    const count = values.length === 1 ? length - start : clampedIndex(values[1], length - start);
    const newLength = length - count + $max(values.length - 2, 0);
    requireSafeLength(this, newLength);
    requireCopyable(this, newLength);
    const result: Value[] = [];
    for (let i = 0; i < start; i++) $push(result, this[i]);
    for (let i = 2; i < values.length; i++) $push(result, values[i]);
    for (let i = start + count; i < length; i++) $push(result, this[i]);
    return result;
  }

  with(this: Value[], position: Value, value: Value): Value[] {
    const length = lengthOf(this);
    const index = elementIndex(position, length);
    requireElementIndex(index, length);
    requireCopyable(this, length);
    const result: Value[] = [];
    for (let i = 0; i < length; i++) $push(result, i === index ? value : this[i]);
    return result;
  }

  // Searching.

  at(this: Value[], position: Value): Value {
    const length = lengthOf(this);
    const index = elementIndex(position, length);
    return index >= 0 && index < length ? this[index] : undefined;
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
    return reduce(this, combine, initial.length > 0, initial[0]);
  }
  reduce$1(this: Value[], combine: Callback): Value {
    return reduce(this, combine, false, undefined);
  }
  reduce$2(this: Value[], combine: Callback, result: Value): Value {
    const length = lengthOf(this);
    requireFunction(combine);
    for (let i = 0; i < length; i++) {
      if (i in this) result = combine(result, this[i], i, this);
    }
    return result;
  }

  reduceRight(this: Value[], combine: Callback, ...initial: Value[]): Value {
    return reduceRight(this, combine, initial.length > 0, initial[0]);
  }

  keys(): ArrayKeys {
    requireReceiver(this);
    return new ArrayKeys(this);
  }

  values(): ArrayValues {
    requireReceiver(this);
    return new ArrayValues(this);
  }

  entries(): ArrayEntries {
    requireReceiver(this);
    return new ArrayEntries(this);
  }

  // As text.

  join(this: Value[], separator: Value): string {
    return join(this, separator);
  }

  toString(): string {
    return joinedByMethod(this);
  }
}

function isPlain(array: Value): boolean {
  return $isArray(array) && !$isFrozen(array);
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
  for (let i = start; i < end; i++) {
    if (i in array) result[i - start] = array[i];
  }
  return result;
}

/** `length` is from before the arguments were converted, which may have changed the array. */
function splice(array: Value[], length: number, start: number, count: number, items: Value[]): Value[] {
  requireSafeLength(array, length - count + items.length);
  const removed = slice(array, start, start + count);
  replace(array, length, start, count, items);
  return removed;
}

/** Puts `items` in place of `count` elements, and returns the new length. */
function replace(array: Value[], length: number, start: number, count: number, items: Value[]): number {
  const newLength = length - count + items.length;
  requireSafeLength(array, newLength);
  if ($isArray(array) && newLength > length) array.length = newLength;
  if (count !== items.length) moveElements(array, start + items.length, start + count, length - start - count);
  if (!$isArray(array)) {
    for (let i = length - 1; i >= newLength; i--) delete array[i];
  }
  for (let i = 0; i < items.length; i++) array[start + i] = items[i];
  array.length = newLength;
  return newLength;
}

// `push`, `pop` and `shift` of what is frozen, or no array.

function pushSlowly(array: Value[], items: Value[]): number {
  let length = lengthOf(array);
  requireSafeLength(array, length + items.length);
  for (let i = 0; i < items.length; i++) array[length++] = items[i];
  array.length = length;
  return length;
}

function popSlowly(array: Value[]): Value {
  const last = lengthOf(array) - 1;
  const value = last < 0 ? undefined : array[last];
  if (last >= 0) delete array[last];
  array.length = $max(last, 0);
  return value;
}

function shiftSlowly(array: Value[]): Value {
  const length = lengthOf(array);
  const value = length === 0 ? undefined : array[0];
  replace(array, length, 0, $min(length, 1), []);
  return value;
}

/** Adds one argument of `concat`. */
function append(result: Value[], item: Value): void {
  if (!$isArray(item)) return $push(result, item);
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
