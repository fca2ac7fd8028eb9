// What the constructors and methods of typed arrays share: checks, species, and making an array from any source.

import { clampedIndex, isObject, MAX_SAFE_INTEGER, throwTypeError, toIndex, toInteger } from "./arguments.ts";
import { ArrayBuffer, bufferOfNative, requireAttached } from "./array-buffer.ts";
import { speciesOf } from "./array-steps.ts";
import { SHORT } from "./elements.ts";
import { EmulatedArray } from "./emulated-array.ts";
import { RangeError } from "./error.ts";
import { isIterable, iterableOf } from "./iterator.ts";
import { $iteratesByIndex } from "./language.ts";
import { TypedArray } from "./typed-array.ts";

const MAX_LENGTH = 2147483647;
/** In place of the length of a view that grows and shrinks with its buffer. */
export const TRACKING = -1;

export function isEmulated(value: Value): boolean {
  return $hasBuffers() && $isProxy(value) && "$cells" in value;
}

export function isTypedArray(value: Value): boolean {
  return $isTyped(value) || ($hasBuffers() && isEmulated(value));
}

/** -1 if it is out of bounds. */
export function measured(array: Value): number {
  if ($isTyped(array)) return array.length;
  return $hasBuffers() && isEmulated(array) ? array.$measure() : throwTypeError("the receiver is not a typed array");
}

/** ValidateTypedArray, which gives the length. */
export function validLength(array: Value): number {
  if ($isTyped(array)) return array.length;
  const length = measured(array);
  return length < 0 ? throwTypeError("the typed array is out of bounds") : length;
}

export function requireSameContent(a: Value, b: Value): void {
  if ($hasBuffers() && a.$holdsBigInts !== b.$holdsBigInts) throwTypeError("cannot mix BigInt and other types");
}

export function bufferOf(array: Value): ArrayBuffer {
  measured(array);
  if (!$hasBuffers()) return $unsupported("the buffer of a typed array, under another name");
  return $isTyped(array) ? bufferOfNative(array) : array.$buffer;
}

/** What `of` and `from` fill. */
export function constructed(kind: Value, length: number): TypedArray {
  const result = new kind(length);
  if (validLength(result) < length) throwTypeError("the class made no typed array of that length");
  return result;
}

/** TypedArraySpeciesCreate. */
export function createLike(array: TypedArray, length: number): TypedArray {
  if ($isOriginal(array, "constructor") && $isOriginal(TypedArray, Symbol.species)) return array.$create(length);
  const species = speciesOf(array);
  return species === undefined ? array.$create(length) : constructed(species, length);
}

/** `count` elements from `from` on, as the array's species makes them. */
export function subarrayLike(array: Value, from: number, count: number): TypedArray {
  const species = $reflects() ? speciesOf(array) : undefined;
  const isUsual = species === undefined || species.prototype === $prototypeOf(array.$create(0));
  const offset = $hasBuffers() ? (array.$offset ?? 0) + from * array.$size : 0;
  if ($isTyped(array) && isUsual) {
    const view = $subarray(array, from, from + count);
    if ($hasBuffers()) {
      view.$base = array.$base ?? array;
      view.$offset = offset;
    }
    return view;
  }
  if (!$hasBuffers() || !$reflects()) return $unsupported("subarray with another species, under another name");
  const buffer = bufferOf(array);
  if (species === undefined) return viewOn(array.$unplaced(), buffer, offset, count === TRACKING ? undefined : count);
  const view = count === TRACKING ? new species(buffer, offset) : new species(buffer, offset, count);
  validLength(view);
  return view;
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
  $setPrototype($isTyped(array) ? array : array.$target, $prototypeOf(instance));
  return array;
}

/** All that an iterable gives. Anything else stands for an array itself. */
export function itemsOf(source: Value): Value {
  if (!$hasSymbols()) return isIterable(source) ? [...source] : source;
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

/** A new array of the same kind as `example`, from a buffer, an iterable or an object with a `length`. */
export function converted(example: TypedArray, source: Value, offset: Value, length: Value): Value {
  if ($hasBuffers() && source instanceof ArrayBuffer) return viewOn(example, source, offset, length);
  if ($hasBuffers() && isTypedArray(source)) {
    validLength(source);
    requireSameContent(example, source);
  }
  const items = convertsQuietly(source) ? source : itemsOf(source);
  const result = example.$create(typedLength(clampedIndex(items.length, MAX_SAFE_INTEGER)));
  if ($hasBuffers() && isTypedArray(items)) copyRange(result, 0, items, 0, result.length);
  else for (let i = 0; i < result.length; i++) result[i] = items[i];
  return result;
}

/** Whether it is an array that converting its elements cannot change. Any other iterable is read to its end first. */
function convertsQuietly(source: Value): boolean {
  if ($hasSymbols() ? !$iteratesByIndex(source) : !$isArray(source)) return isTypedArray(source);
  for (let i = 0; i < source.length; i++) {
    if (isObject(source[i])) return false;
  }
  return true;
}

/** InitializeTypedArrayFromArrayBuffer. An `example` that is emulated becomes the view. */
function viewOn(example: Value, buffer: ArrayBuffer, byteOffset: Value, length: Value): Value {
  const size = example.$size;
  const offset = toIndex(byteOffset);
  if (offset % size !== 0) throw new RangeError(`start offset should be a multiple of ${size}`);
  const wanted = length === undefined ? TRACKING : toIndex(length);
  requireAttached(buffer);
  const room = (buffer.$byteLength - offset) / size;
  const count = wanted === TRACKING && !buffer.$isResizable ? room : wanted;
  if (room < 0 || count > room || count !== $floor(count)) throw new RangeError("Invalid typed array length");
  if (!$isTyped(example)) return example.$place(buffer, offset, count);
  if (buffer.$isResizable || $mayDetach()) {
    if (!$reflects()) return $unsupported("a resizable buffer, under another name");
    return new EmulatedArray(example, $prototypeOf(example)).$place(buffer, offset, count);
  }
  const view = $view(example, buffer.$contents, offset, count);
  view.$buffer = buffer;
  view.$offset = offset;
  buffer.$isPinned = true;
  return view;
}

/** Between arrays that share no memory. */
export function copyRange(target: Value, to: number, source: Value, from: number, count: number): void {
  if (count > SHORT && $isTyped(target) && $isTyped(source) && $moveTyped(target, to, source, from, count)) return;
  copyInOrder(target, to, source, from, count);
}

/** From the first element on. Between arrays of one kind a NaN keeps its bits, which only a buffer can show. */
export function copyInOrder(target: Value, to: number, source: Value, from: number, count: number): void {
  for (let i = 0; i < count; i++) {
    const element = source[from + i];
    if ($hasBuffers() && element !== element && target.$typeName === source.$typeName) {
      const bytes = bytesAt(target, to + i);
      const given = bytesAt(source, from + i);
      for (let k = 0; k < bytes.length; k++) bytes[k] = given[k];
    } else {
      target[to + i] = element;
    }
  }
}

function bytesAt(array: Value, index: number): Value {
  return $view($newUint8Array(0), $isTyped(array) ? array : array.$cells, index * array.$size, array.$size);
}
