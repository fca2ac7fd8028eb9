// What all typed arrays share. Their `length` and their elements are native.

import {
  clampedIndex,
  elementIndex,
  MAX_SAFE_INTEGER,
  relativeEnd,
  relativeIndex,
  requireFunction,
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
  lastIndexOf,
  reduce,
  reduceRight,
  requireElementIndex,
  reverse,
  some,
} from "./elements.ts";
import { RangeError } from "./error.ts";
import { ArrayEntries, ArrayKeys, ArrayValues, isIterable } from "./iterator.ts";
import { requireComparator, sort } from "./sort.ts";

const MAX_LENGTH = 2147483647;

export abstract class TypedArray {
  declare readonly length: number;
  [index: number]: number;

  /** The built-in kinds return their array without coming here. */
  constructor() {
    $unsupported("a subclass of a typed array");
  }

  /** A zeroed array of the same kind. */
  abstract $create(length: number): TypedArray;

  static of(this: Value, ...items: Value[]): TypedArray {
    return new this(items);
  }

  static from(this: Value, source: Value, mapper: Value, thisArg: Value): TypedArray {
    if (mapper !== undefined) requireFunction(mapper);
    const items = isIterable(source) ? [...source] : source;
    const result = new this(clampedIndex(items.length, MAX_SAFE_INTEGER));
    for (let i = 0; i < result.length; i++) {
      result[i] = mapper === undefined ? items[i] : $apply(mapper, thisArg, [items[i], i]);
    }
    return result;
  }

  // Changing in place.

  set(source: Value, position: Value): void {
    const offset = toInteger(position);
    if (offset < 0) throw new RangeError("offset is out of bounds");
    const length = clampedIndex(source.length, MAX_SAFE_INTEGER);
    if (offset + length > this.length) throw new RangeError("offset is out of bounds");
    // Another typed array may be a view of the same memory.
    const items = $isTyped(source) ? copy(source, 0, length) : source;
    for (let i = 0; i < length; i++) this[offset + i] = items[i];
  }

  fill(value: Value, start: Value, end: Value): this {
    fill(this, +value, start, end);
    return this;
  }
  fill$1(value: Value): this {
    const number = +value;
    for (let i = 0; i < this.length; i++) this[i] = number;
    return this;
  }

  copyWithin(target: Value, start: Value, end: Value): this {
    copyWithin(this, target, start, end);
    return this;
  }

  reverse(): this {
    reverse(this);
    return this;
  }

  sort(compare: Value): this {
    sortInto(this, this, compare);
    return this;
  }

  // Copying.

  subarray(start: Value, end: Value): TypedArray {
    const from = relativeIndex(start, this.length);
    return $subarray(this, from, $max(from, relativeEnd(end, this.length)));
  }

  slice(start: Value, end: Value): TypedArray {
    return copy(this, relativeIndex(start, this.length), relativeEnd(end, this.length));
  }

  toReversed(): TypedArray {
    const result = copy(this, 0, this.length);
    reverse(result);
    return result;
  }

  toSorted(compare: Value): TypedArray {
    const result = this.$create(this.length);
    sortInto(result, this, compare);
    return result;
  }

  with(position: Value, value: Value): TypedArray {
    const index = elementIndex(position, this.length);
    const number = +value;
    requireElementIndex(index, this.length);
    const result = copy(this, 0, this.length);
    result[index] = number;
    return result;
  }

  // Searching.

  at(position: Value): number | undefined {
    return this[elementIndex(position, this.length)];
  }

  includes(value: Value, start: Value): boolean {
    return contains(this, value, start);
  }

  indexOf(value: Value, start: Value): number {
    return indexOf(this, value, start);
  }

  lastIndexOf(value: Value, ...start: Value[]): number {
    return lastIndexOf(this, value, start.length === 0 ? -1 : start[0]);
  }

  find(test: Callback, thisArg: Value): number | undefined {
    return find(this, test, thisArg, false);
  }

  findLast(test: Callback, thisArg: Value): number | undefined {
    return find(this, test, thisArg, true);
  }

  findIndex(test: Callback, thisArg: Value): number {
    return findIndex(this, test, thisArg, false);
  }

  findLastIndex(test: Callback, thisArg: Value): number {
    return findIndex(this, test, thisArg, true);
  }

  every(test: Callback, thisArg: Value): boolean {
    return every(this, test, thisArg);
  }

  some(test: Callback, thisArg: Value): boolean {
    return some(this, test, thisArg);
  }

  // Visiting.

  forEach(visit: Callback, thisArg: Value): void {
    forEach(this, visit, thisArg);
  }

  map(mapper: Callback, thisArg: Value): TypedArray {
    requireFunction(mapper);
    if (thisArg !== undefined) mapper = withThis(mapper, thisArg);
    const result = this.$create(this.length);
    for (let i = 0; i < this.length; i++) result[i] = mapper(this[i], i, this);
    return result;
  }

  filter(test: Callback, thisArg: Value): TypedArray {
    requireFunction(test);
    if (thisArg !== undefined) test = withThis(test, thisArg);
    const kept: number[] = [];
    for (let i = 0; i < this.length; i++) {
      const value = this[i];
      if (test(value, i, this)) $push(kept, value);
    }
    const result = this.$create(kept.length);
    for (let i = 0; i < kept.length; i++) result[i] = kept[i];
    return result;
  }

  reduce(combine: Callback, ...initial: Value[]): Value {
    return reduce(this, combine, initial.length > 0, initial[0]);
  }
  reduce$2(combine: Callback, initial: Value): Value {
    return reduce(this, combine, true, initial);
  }

  reduceRight(combine: Callback, ...initial: Value[]): Value {
    return reduceRight(this, combine, initial.length > 0, initial[0]);
  }

  keys(): ArrayKeys {
    return new ArrayKeys(this);
  }

  values(): ArrayValues {
    return new ArrayValues(this);
  }

  entries(): ArrayEntries {
    return new ArrayEntries(this);
  }

  $cursor(): ArrayValues {
    return new ArrayValues(this);
  }

  // As text.

  join(separator?: Value): string {
    return join(this, separator, null);
  }

  toString(): string {
    return this.join();
  }
}

/** The length that a constructor's argument asks for. */
export function typedLength(value: Value): number {
  const length = toInteger(value);
  if (length < 0 || length > MAX_LENGTH) refuseLength(length);
  return length | 0;
}

function refuseLength(length: number): never {
  if (length > 0 && length <= MAX_SAFE_INTEGER) $unsupported("a typed array of 2^31 elements or more");
  throw new RangeError(`Invalid typed array length: ${length}`);
}

/** A new array of the same kind as `example`, from an iterable or an object with a `length`. */
export function converted(example: TypedArray, source: Value): Value {
  const items = $isArray(source) || $isTyped(source) || !isIterable(source) ? source : [...source];
  const result = example.$create(typedLength(clampedIndex(items.length, MAX_SAFE_INTEGER)));
  for (let i = 0; i < result.length; i++) result[i] = items[i];
  return result;
}

function copy(array: TypedArray, start: number, end: number): TypedArray {
  const result = array.$create($max(end - start, 0));
  for (let i = 0; i < result.length; i++) result[i] = array[start + i];
  return result;
}

function sortInto(target: TypedArray, source: TypedArray, compare: Value): void {
  requireComparator(compare);
  const items: number[] = [];
  for (let i = 0; i < source.length; i++) $push(items, source[i]);
  sort(items, compare === undefined ? compareNumbers : compare);
  for (let i = 0; i < items.length; i++) target[i] = items[i];
}

/** Negative if `a` comes first: -0 before 0, and NaN last. */
function compareNumbers(a: number, b: number): number {
  if (a === b) return $sameValue(a, -0) && $sameValue(b, 0) ? -1 : 0;
  return a < b || (a === a && b !== b) ? -1 : 0;
}
