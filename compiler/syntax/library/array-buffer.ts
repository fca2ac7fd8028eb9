// `ArrayBuffer`. Its bytes are a native array, which never moves: a resizable one has room for its greatest length.

import { isObject, relativeEnd, relativeIndex, throwTypeError, toIndex } from "./arguments.ts";
import { speciesOf } from "./array-steps.ts";
import { RangeError } from "./error.ts";
import { copyRange, isTypedArray, typedLength } from "./typed-steps.ts";

/** Lengths from here on fail under Node too. */
const BEYOND_MEMORY = 1099511627776;

export class ArrayBuffer {
  $$$toStringTag = "ArrayBuffer";
  declare $contents: Value;
  $byteLength = 0;
  $isResizable = false;
  $isDetached = false;
  /** A native typed array lies on it, which cannot lose its elements. */
  $isPinned = false;

  constructor(length: Value, options?: Value) {
    if (!$hasBuffers()) $unsupported("an ArrayBuffer, under another name");
    const byteLength = toIndex(length);
    const most = isObject(options) ? options.maxByteLength : undefined;
    const room = most === undefined ? byteLength : toIndex(most);
    if (room < byteLength || room >= BEYOND_MEMORY) throw new RangeError("Array buffer allocation failed");
    this.$contents = $newUint8Array(typedLength(room));
    this.$byteLength = byteLength;
    this.$isResizable = most !== undefined;
  }

  static get [Symbol.species](): Value {
    return this;
  }

  static isView(value: Value): boolean {
    return isTypedArray(value) || (isObject(value) && "$viewed" in value);
  }

  get byteLength(): number {
    return bufferIn(this).$byteLength;
  }

  get maxByteLength(): number {
    return bufferIn(this).$contents.length;
  }

  get resizable(): boolean {
    return bufferIn(this).$isResizable;
  }

  get detached(): boolean {
    return bufferIn(this).$isDetached;
  }

  slice(start: Value, end: Value): ArrayBuffer {
    requireAttached(bufferIn(this));
    const length = this.$byteLength;
    const from = relativeIndex(start, length);
    const count = $max(relativeEnd(end, length) - from, 0);
    const species = $reflects() ? speciesOf(this) : undefined;
    const copy = species === undefined ? new ArrayBuffer(count) : bufferIn(new species(count));
    requireAttached(copy);
    if (copy === this || copy.$byteLength < count) throwTypeError("the species made no new buffer of that length");
    requireAttached(this);
    copyRange(copy.$contents, 0, this.$contents, from, $min(count, this.$byteLength - from));
    return copy;
  }

  resize(length: Value): void {
    if (!bufferIn(this).$isResizable) throwTypeError("the buffer is not resizable");
    const byteLength = toIndex(length);
    requireAttached(this);
    if (byteLength > this.$contents.length) throw new RangeError("Invalid length for the buffer");
    for (let i = byteLength; i < this.$byteLength; i++) this.$contents[i] = 0;
    this.$byteLength = byteLength;
  }

  transfer(length: Value): ArrayBuffer {
    return transferred(this, length, bufferIn(this).$isResizable);
  }

  transferToFixedLength(length: Value): ArrayBuffer {
    return transferred(bufferIn(this), length, false);
  }
}

export function bufferIn(value: Value): ArrayBuffer {
  return value instanceof ArrayBuffer ? value : throwTypeError("the value is not an ArrayBuffer");
}

export function requireAttached(buffer: ArrayBuffer): void {
  if (buffer.$isDetached) throwTypeError("the buffer is detached");
}

function transferred(buffer: ArrayBuffer, length: Value, staysResizable: boolean): ArrayBuffer {
  const byteLength = length === undefined ? buffer.$byteLength : toIndex(length);
  requireAttached(buffer);
  if (buffer.$isPinned) $unsupported("detaching a buffer from the typed array that made it");
  const heir = new ArrayBuffer(byteLength, staysResizable ? { maxByteLength: buffer.$contents.length } : undefined);
  copyRange(heir.$contents, 0, buffer.$contents, 0, $min(byteLength, buffer.$byteLength));
  buffer.$contents = $newUint8Array(0);
  buffer.$byteLength = 0;
  buffer.$isDetached = true;
  return heir;
}

/** A native array gets its buffer when it is first asked for one. A subarray has that of its `$base`. */
export function bufferOfNative(array: Value): ArrayBuffer {
  const base = array.$base ?? array;
  if (base.$buffer === undefined) {
    const buffer = new ArrayBuffer(0);
    buffer.$byteLength = typedLength(base.length * base.$size);
    buffer.$contents = $view(buffer.$contents, base, 0, buffer.$byteLength);
    buffer.$isPinned = true;
    base.$buffer = buffer;
  }
  return base.$buffer;
}
