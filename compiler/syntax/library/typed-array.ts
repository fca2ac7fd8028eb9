// What all typed arrays share. Their `length` and their elements are native.

import {
  clampedIndex,
  elementIndex,
  isObject,
  MAX_SAFE_INTEGER,
  relativeEnd,
  relativeIndex,
  requireConstructor,
  requireFunction,
  throwTypeError,
  toInteger,
  withThis,
} from "./arguments.ts";
import { speciesOf } from "./array-steps.ts";
import {
  contains,
  every,
  find,
  findIndex,
  forEach,
  indexOf,
  join,
  joinedByLocale,
  lastIndexOf,
  moveElements,
  reduce,
  reduceRight,
  requireElementIndex,
  reverse,
  some,
} from "./elements.ts";
import { RangeError } from "./error.ts";
import { ArrayEntries, ArrayKeys, ArrayValues, isIterable, iterableOf } from "./iterator.ts";
import { $iteratesByIndex } from "./language.ts";
import { requireComparator, sort } from "./sort.ts";

const MAX_LENGTH = 2147483647;
/** Up to this many elements, a loop is faster than a call of the runtime. */
const SHORT = 16;

export abstract class TypedArray {
  declare readonly length: number;
  [index: number]: number;

  /** The kinds return an array of their own. They come here only for the prototype of a subclass. */
  constructor() {
    if (!$reflects()) $unsupported("a subclass of a typed array, under another name");
    else if (new.target === TypedArray) throwTypeError("TypedArray is abstract");
  }

  abstract get $typeName(): string;

  static get [Symbol.species](): Value {
    return this;
  }

  get [Symbol.toStringTag](): string | undefined {
    return $isTyped(this) ? this.$typeName : undefined;
  }

  /** A zeroed array of the same kind. */
  abstract $create(length: number): TypedArray;

  static of(this: Value, ...items: Value[]): TypedArray {
    const result = constructed(this, items.length);
    for (let i = 0; i < items.length; i++) result[i] = items[i];
    return result;
  }

  static from(this: Value, source: Value, mapper: Value, thisArg: Value): TypedArray {
    if ($reflects()) requireConstructor(this);
    else requireFunction(this);
    if (mapper !== undefined) requireFunction(mapper);
    const items = $hasSymbols() ? itemsOf(source) : isIterable(source) ? [...source] : source;
    const length = clampedIndex(items.length, MAX_SAFE_INTEGER);
    const result = constructed(this, length);
    for (let i = 0; i < length; i++) {
      result[i] = mapper === undefined ? items[i] : $apply(mapper, thisArg, [items[i], i]);
    }
    return result;
  }

  // Changing in place.

  set(source: Value, position: Value): void {
    requireTyped(this);
    const offset = toInteger(position);
    if (offset < 0) throw new RangeError("offset is out of bounds");
    const length = clampedIndex(source.length, MAX_SAFE_INTEGER);
    if (offset + length > this.length) throw new RangeError("offset is out of bounds");
    if ($isTyped(source) && $moveTyped(this, offset, source, 0, length)) return;
    // Another typed array may be a view of the same memory.
    const items = $isTyped(source) ? copy(source, 0, length) : source;
    for (let i = 0; i < length; i++) this[offset + i] = items[i];
  }

  fill(value: Value, start: Value, end: Value): this {
    requireTyped(this);
    const number = +value;
    const from = relativeIndex(start, this.length);
    fillRange(this, number, from, relativeEnd(end, this.length));
    return this;
  }
  fill$1(value: Value): this {
    requireTyped(this);
    fillRange(this, +value, 0, this.length);
    return this;
  }

  copyWithin(target: Value, start: Value, end: Value): this {
    requireTyped(this);
    const to = relativeIndex(target, this.length);
    const from = relativeIndex(start, this.length);
    const count = $min(relativeEnd(end, this.length) - from, this.length - to);
    if (count > 0 && !$moveTyped(this, to, this, from, count)) moveElements(this, to, from, count, false);
    return this;
  }

  reverse(): this {
    requireTyped(this);
    reverse(this);
    return this;
  }

  sort(compare: Value): this {
    requireTyped(this);
    sortInto(this, this, compare);
    return this;
  }

  // Copying.

  subarray(start: Value, end: Value): TypedArray {
    requireTyped(this);
    const from = relativeIndex(start, this.length);
    const view = $subarray(this, from, $max(from, relativeEnd(end, this.length)));
    if ($reflects() && !hasDefaultSpecies(this, view)) $unsupported("subarray of a typed array with another species");
    return view;
  }

  slice(start: Value, end: Value): TypedArray {
    requireTyped(this);
    const from = relativeIndex(start, this.length);
    const to = relativeEnd(end, this.length);
    if (!$reflects()) return copy(this, from, to);
    const result = createLike(this, $max(to - from, 0));
    for (let i = from; i < to; i++) result[i - from] = this[i];
    return result;
  }

  toReversed(): TypedArray {
    requireTyped(this);
    const result = copy(this, 0, this.length);
    reverse(result);
    return result;
  }

  toSorted(compare: Value): TypedArray {
    requireTyped(this);
    const result = this.$create(this.length);
    sortInto(result, this, compare);
    return result;
  }

  with(position: Value, value: Value): TypedArray {
    requireTyped(this);
    const index = elementIndex(position, this.length);
    const number = +value;
    requireElementIndex(index, this.length);
    const result = copy(this, 0, this.length);
    result[index] = number;
    return result;
  }

  // Searching.

  at(position: Value): number | undefined {
    requireTyped(this);
    return this[elementIndex(position, this.length)];
  }

  includes(value: Value, start: Value): boolean {
    requireTyped(this);
    return contains(this, value, start);
  }

  indexOf(value: Value, start: Value): number {
    requireTyped(this);
    return indexOf(this, value, start);
  }

  lastIndexOf(value: Value, ...start: Value[]): number {
    requireTyped(this);
    return lastIndexOf(this, value, start.length === 0 ? -1 : start[0]);
  }

  find(test: Callback, thisArg: Value): number | undefined {
    requireTyped(this);
    return find(this, test, thisArg, false);
  }

  findLast(test: Callback, thisArg: Value): number | undefined {
    requireTyped(this);
    return find(this, test, thisArg, true);
  }

  findIndex(test: Callback, thisArg: Value): number {
    requireTyped(this);
    return findIndex(this, test, thisArg, false);
  }

  findLastIndex(test: Callback, thisArg: Value): number {
    requireTyped(this);
    return findIndex(this, test, thisArg, true);
  }

  every(test: Callback, thisArg: Value): boolean {
    requireTyped(this);
    return every(this, test, thisArg);
  }

  some(test: Callback, thisArg: Value): boolean {
    requireTyped(this);
    return some(this, test, thisArg);
  }

  // Visiting.

  forEach(visit: Callback, thisArg: Value): void {
    requireTyped(this);
    forEach(this, visit, thisArg);
  }

  map(mapper: Callback, thisArg: Value): TypedArray {
    requireTyped(this);
    requireFunction(mapper);
    if (thisArg !== undefined) mapper = withThis(mapper, thisArg);
    const result = $reflects() ? createLike(this, this.length) : this.$create(this.length);
    for (let i = 0; i < this.length; i++) result[i] = mapper(this[i], i, this);
    return result;
  }

  filter(test: Callback, thisArg: Value): TypedArray {
    requireTyped(this);
    requireFunction(test);
    if (thisArg !== undefined) test = withThis(test, thisArg);
    const kept: number[] = [];
    for (let i = 0; i < this.length; i++) {
      const value = this[i];
      if (test(value, i, this)) $push(kept, value);
    }
    const result = $reflects() ? createLike(this, kept.length) : this.$create(kept.length);
    for (let i = 0; i < kept.length; i++) result[i] = kept[i];
    return result;
  }

  reduce(combine: Callback, ...initial: Value[]): Value {
    requireTyped(this);
    return reduce(this, combine, initial.length > 0, initial.length > 0 ? initial[0] : undefined);
  }
  reduce$2(combine: Callback, initial: Value): Value {
    requireTyped(this);
    return reduce(this, combine, true, initial);
  }

  reduceRight(combine: Callback, ...initial: Value[]): Value {
    requireTyped(this);
    return reduceRight(this, combine, initial.length > 0, initial.length > 0 ? initial[0] : undefined);
  }

  keys(): ArrayKeys {
    requireTyped(this);
    return new ArrayKeys(this);
  }

  values(): ArrayValues {
    requireTyped(this);
    return new ArrayValues(this);
  }

  entries(): ArrayEntries {
    requireTyped(this);
    return new ArrayEntries(this);
  }

  $cursor(): ArrayValues {
    return new ArrayValues(this);
  }

  // As text.

  join(separator?: Value): string {
    requireTyped(this);
    return join(this, separator);
  }

  toLocaleString(locale: Value, options: Value): string {
    requireTyped(this);
    return joinedByLocale(this, locale, options);
  }
}

function requireTyped(receiver: Value): void {
  if (!$isTyped(receiver)) throwTypeError("the receiver is not a typed array");
}

/** What `of` and `from` fill. */
function constructed(kind: Value, length: number): TypedArray {
  const result = new kind(length);
  if (!$isTyped(result) || result.length < length) throwTypeError("the class made no typed array of that length");
  return result;
}

/** TypedArraySpeciesCreate. */
function createLike(array: TypedArray, length: number): TypedArray {
  if ($isOriginal(array, "constructor") && $isOriginal(TypedArray, Symbol.species)) return array.$create(length);
  const species = speciesOf(array);
  return species === undefined ? array.$create(length) : constructed(species, length);
}

/** Any other species would be given the buffer of the view. */
function hasDefaultSpecies(array: TypedArray, view: TypedArray): boolean {
  const species = speciesOf(array);
  return species === undefined || species.prototype === $prototypeOf(view.$create(0));
}

/** The `length` of a typed array is read without a look at its prototypes, so they must lead to the usual one. */
export function requireUsualLength(prototype: Value): void {
  for (let each = prototype; each !== TypedArray.prototype; each = $prototypeOf(each)) {
    if (each === null || $isProxy(each) || $hasOwn(each, "length")) {
      $unsupported("a typed array that may inherit another `length`");
    }
  }
}

/** Makes an array an instance of the subclass that `instance` belongs to. */
export function adopted(array: Value, instance: TypedArray): Value {
  requireUsualLength($prototypeOf(instance));
  $setPrototype(array, $prototypeOf(instance));
  return array;
}

/** All that an iterable gives. Anything else stands for an array itself. */
function itemsOf(source: Value): Value {
  const iterable = iterableOf(source);
  return iterable === undefined ? source : [...iterable];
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
  let items = source;
  if (!convertsQuietly(source)) items = $hasSymbols() ? itemsOf(source) : isIterable(source) ? [...source] : source;
  const result = example.$create(typedLength(clampedIndex(items.length, MAX_SAFE_INTEGER)));
  for (let i = 0; i < result.length; i++) result[i] = items[i];
  return result;
}

/** Whether it is an array that converting its elements cannot change. Any other iterable is read to its end first. */
function convertsQuietly(source: Value): boolean {
  if ($hasSymbols() ? !$iteratesByIndex(source) : !$isArray(source)) return $isTyped(source);
  for (let i = 0; i < source.length; i++) {
    if (isObject(source[i])) return false;
  }
  return true;
}

function copy(array: TypedArray, start: number, end: number): TypedArray {
  const result = array.$create($max(end - start, 0));
  if (result.length > SHORT && $moveTyped(result, 0, array, start, result.length)) return result;
  for (let i = 0; i < result.length; i++) result[i] = array[start + i];
  return result;
}

/** Each copy doubles what has been filled. */
function fillRange(array: TypedArray, number: number, from: number, to: number): void {
  let next = from;
  for (; next < to && next < from + SHORT; next++) array[next] = number;
  while (next < to && $moveTyped(array, next, array, from, $min(next - from, to - next))) next += next - from;
  for (; next < to; next++) array[next] = number;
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
