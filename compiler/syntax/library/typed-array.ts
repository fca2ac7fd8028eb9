// What all typed arrays share. Their `length` and their elements are native, or else emulated by a proxy.

import {
  clampedIndex,
  elementIndex,
  MAX_SAFE_INTEGER,
  relativeEnd,
  relativeIndex,
  requireConstructor,
  requireFunction,
  throwTypeError,
  toInteger,
  withThis,
} from "./arguments.ts";
import {
  contains,
  find,
  findIndex,
  indexOf,
  join,
  joinedByLocale,
  lastIndexOf,
  requireElementIndex,
  reverse,
  SHORT,
} from "./elements.ts";
import { RangeError } from "./error.ts";
import { ArrayEntries, ArrayKeys, ArrayValues } from "./iterator.ts";
import { requireComparator, sort } from "./sort.ts";
import {
  bufferOf,
  constructed,
  copyInOrder,
  copyRange,
  createLike,
  isTypedArray,
  itemsOf,
  measured,
  requireSameContent,
  subarrayLike,
  TRACKING,
  validLength,
} from "./typed-steps.ts";

/** What each kind has. */
export interface TypedArray {
  get $typeName(): string;
  /** Of an element, in bytes. */
  get $size(): number;
  /** Where it starts in its buffer. */
  $offset?: number;
  /** A zeroed array of the same kind. */
  $create(length: number): TypedArray;
}

export class TypedArray {
  [index: number]: number;

  /** The kinds return an array of their own. They come here only for the prototype of a subclass. */
  constructor() {
    if (!$reflects()) $unsupported("a subclass of a typed array, under another name");
    else if (new.target === TypedArray) throwTypeError("TypedArray is abstract");
  }

  get $holdsBigInts(): boolean {
    return false;
  }

  get $order(): Callback {
    return compareNumbers;
  }

  $elementFrom(value: Value): Value {
    return +value;
  }

  static get [Symbol.species](): Value {
    return this;
  }

  get [Symbol.toStringTag](): string | undefined {
    return isTypedArray(this) ? this.$typeName : undefined;
  }

  get buffer(): Value {
    return bufferOf(this);
  }

  get length(): number {
    return $max(measured(this), 0);
  }

  get byteLength(): number {
    return $max(measured(this), 0) * this.$size;
  }

  get byteOffset(): number {
    if (!$hasBuffers()) return $unsupported("the offset of a typed array, under another name");
    return measured(this) < 0 ? 0 : (this.$offset ?? 0);
  }

  static of(this: Value, ...items: Value[]): TypedArray {
    const result = constructed(this, items.length);
    for (let i = 0; i < items.length; i++) result[i] = items[i];
    return result;
  }

  static from(this: Value, source: Value, mapper: Value, thisArg: Value): TypedArray {
    if ($reflects()) requireConstructor(this);
    else requireFunction(this);
    if (mapper !== undefined) requireFunction(mapper);
    const items = itemsOf(source);
    const length = clampedIndex(items.length, MAX_SAFE_INTEGER);
    const result = constructed(this, length);
    for (let i = 0; i < length; i++) {
      result[i] = mapper === undefined ? items[i] : $apply(mapper, thisArg, [items[i], i]);
    }
    return result;
  }

  // Changing in place.

  set(source: Value, position: Value): void {
    measured(this);
    const offset = toInteger(position);
    if (offset < 0) throw new RangeError("offset is out of bounds");
    const room = validLength(this);
    const length = isTypedArray(source) ? validLength(source) : clampedIndex(source.length, MAX_SAFE_INTEGER);
    if ($hasBuffers() && isTypedArray(source)) requireSameContent(this, source);
    if (offset + length > room) throw new RangeError("offset is out of bounds");
    if (isTypedArray(source)) moveRange(this, offset, source, 0, length);
    else for (let i = 0; i < length; i++) this[offset + i] = source[i];
  }

  fill(value: Value, start: Value, end: Value): this {
    const length = validLength(this);
    const element = this.$elementFrom(value);
    const from = relativeIndex(start, length);
    const to = relativeEnd(end, length);
    fillRange(this, element, from, $min(to, validLength(this)));
    return this;
  }
  fill$1(value: Value): this {
    const length = validLength(this);
    fillRange(this, this.$elementFrom(value), 0, $min(length, validLength(this)));
    return this;
  }

  copyWithin(target: Value, start: Value, end: Value): this {
    const length = validLength(this);
    const to = relativeIndex(target, length);
    const from = relativeIndex(start, length);
    const count = $min(relativeEnd(end, length) - from, length - to);
    // The conversions may have shrunk its buffer.
    const left = count > 0 ? $min(count, validLength(this) - $max(from, to)) : 0;
    if (left > 0) moveRange(this, to, this, from, left);
    return this;
  }

  reverse(): this {
    validLength(this);
    reverse(this);
    return this;
  }

  sort(compare: Value): this {
    requireComparator(compare);
    validLength(this);
    sortInto(this, this, compare);
    return this;
  }

  // Copying.

  subarray(start: Value, end: Value): TypedArray {
    const length = $max(measured(this), 0);
    const from = relativeIndex(start, length);
    const tracks = $hasBuffers() && end === undefined && (this as Value).$count === TRACKING;
    return subarrayLike(this, from, tracks ? TRACKING : $max(relativeEnd(end, length) - from, 0));
  }

  slice(start: Value, end: Value): TypedArray {
    const length = validLength(this);
    const from = relativeIndex(start, length);
    const to = relativeEnd(end, length);
    if (!$reflects()) return copy(this, from, to);
    const result = createLike(this, $max(to - from, 0));
    const last = from < to ? $min(to, validLength(this)) : from;
    copyInOrder(result, 0, this, from, last - from);
    return result;
  }

  toReversed(): TypedArray {
    validLength(this);
    const result = copy(this, 0, this.length);
    reverse(result);
    return result;
  }

  toSorted(compare: Value): TypedArray {
    requireComparator(compare);
    const result = this.$create(validLength(this));
    sortInto(result, this, compare);
    return result;
  }

  with(position: Value, value: Value): TypedArray {
    const length = validLength(this);
    const index = elementIndex(position, length);
    const element = this.$elementFrom(value);
    requireElementIndex(index, this.length);
    const result = copy(this, 0, length);
    result[index] = element;
    return result;
  }

  // Searching.

  at(position: Value): number | undefined {
    const length = validLength(this);
    const index = elementIndex(position, length);
    return index < length ? this[index] : undefined;
  }

  includes(value: Value, start: Value): boolean {
    validLength(this);
    return contains(this, value, start);
  }

  indexOf(value: Value, start: Value): number {
    validLength(this);
    return indexOf(this, value, start);
  }

  lastIndexOf(value: Value, ...start: Value[]): number {
    validLength(this);
    return lastIndexOf(this, value, start.length === 0 ? -1 : start[0]);
  }

  find(test: Callback, thisArg: Value): number | undefined {
    validLength(this);
    return find(this, test, thisArg, false);
  }

  findLast(test: Callback, thisArg: Value): number | undefined {
    validLength(this);
    return find(this, test, thisArg, true);
  }

  findIndex(test: Callback, thisArg: Value): number {
    validLength(this);
    return findIndex(this, test, thisArg, false);
  }

  findLastIndex(test: Callback, thisArg: Value): number {
    validLength(this);
    return findIndex(this, test, thisArg, true);
  }

  every(test: Callback, thisArg: Value): boolean {
    validLength(this);
    requireFunction(test);
    return findIndex(this, (value, i) => !$apply(test, thisArg, [value, i, this]), undefined, false) < 0;
  }

  some(test: Callback, thisArg: Value): boolean {
    validLength(this);
    return findIndex(this, test, thisArg, false) >= 0;
  }

  // Visiting.

  forEach(visit: Callback, thisArg: Value): void {
    const length = validLength(this);
    requireFunction(visit);
    for (let i = 0; i < length; i++) $apply(visit, thisArg, [this[i], i, this]);
  }

  map(mapper: Callback, thisArg: Value): TypedArray {
    const length = validLength(this);
    requireFunction(mapper);
    if (thisArg !== undefined) mapper = withThis(mapper, thisArg);
    const result = $reflects() ? createLike(this, length) : this.$create(length);
    for (let i = 0; i < length; i++) result[i] = mapper(this[i], i, this);
    return result;
  }

  filter(test: Callback, thisArg: Value): TypedArray {
    const length = validLength(this);
    requireFunction(test);
    if (thisArg !== undefined) test = withThis(test, thisArg);
    const kept: number[] = [];
    for (let i = 0; i < length; i++) {
      const value = this[i];
      if (test(value, i, this)) $push(kept, value);
    }
    const result = $reflects() ? createLike(this, kept.length) : this.$create(kept.length);
    for (let i = 0; i < kept.length; i++) result[i] = kept[i];
    return result;
  }

  reduce(combine: Callback, ...initial: Value[]): Value {
    return reduced(this, combine, initial, 1);
  }
  reduce$2(combine: Callback, initial: Value): Value {
    const length = validLength(this);
    requireFunction(combine);
    for (let i = 0; i < length; i++) initial = combine(initial, this[i], i, this);
    return initial;
  }

  reduceRight(combine: Callback, ...initial: Value[]): Value {
    return reduced(this, combine, initial, -1);
  }

  keys(): ArrayKeys {
    validLength(this);
    return new ArrayKeys(this);
  }

  values(): ArrayValues {
    validLength(this);
    return new ArrayValues(this);
  }

  entries(): ArrayEntries {
    validLength(this);
    return new ArrayEntries(this);
  }

  $cursor(): ArrayValues {
    return new ArrayValues(this);
  }

  // As text.

  join(separator?: Value): string {
    validLength(this);
    return join(this, separator);
  }

  toLocaleString(locale: Value, options: Value): string {
    validLength(this);
    return joinedByLocale(this, locale, options);
  }
}

function copy(array: TypedArray, start: number, end: number): TypedArray {
  const result = array.$create($max(end - start, 0));
  copyRange(result, 0, array, start, result.length);
  return result;
}

/** The two may be views of the same memory. */
function moveRange(target: TypedArray, to: number, source: TypedArray, from: number, count: number): void {
  if ($isTyped(target) && $isTyped(source) && $moveTyped(target, to, source, from, count)) return;
  copyInOrder(target, to, copy(source, from, from + count), 0, count);
}

/** Each copy doubles what has been filled. */
function fillRange(array: TypedArray, element: number, from: number, to: number): void {
  let next = from;
  for (; next < to && next < from + SHORT; next++) array[next] = element;
  if ($isTyped(array)) {
    while (next < to && $moveTyped(array, next, array, from, $min(next - from, to - next))) next += next - from;
  }
  for (; next < to; next++) array[next] = element;
}

/** Unlike an array's, it visits an element that has gone. */
function reduced(array: TypedArray, combine: Callback, initial: Value[], step: 1 | -1): Value {
  let left = validLength(array);
  let i = step > 0 ? 0 : left - 1;
  requireFunction(combine);
  let result = initial[0];
  if (initial.length === 0) {
    if (left-- === 0) throwTypeError("Reduce of empty array with no initial value");
    result = array[i];
    i += step;
  }
  for (; left > 0; left--, i += step) result = combine(result, array[i], i, array);
  return result;
}

const FEWEST_SORTED_BY_DIGITS = 128;

function sortInto(target: TypedArray, source: TypedArray, compare: Value): void {
  if (compare === undefined && $isTyped(source) && source.length >= FEWEST_SORTED_BY_DIGITS) {
    for (let i = 0; target !== source && i < source.length; i++) target[i] = source[i];
    if ($isTyped(target) && $sortTyped(target)) return;
  }
  const items: number[] = [];
  for (let i = 0; i < source.length; i++) $push(items, source[i]);
  sort(items, compare ?? source.$order);
  for (let i = 0; i < items.length; i++) target[i] = items[i];
}

/** Negative if `a` comes first: -0 before 0, and NaN last. */
function compareNumbers(a: number, b: number): number {
  if (a === b) return $sameValue(a, -0) && $sameValue(b, 0) ? -1 : 0;
  return a < b || (a === a && b !== b) ? -1 : 0;
}
