// `DataView`.

import { isObject, throwTypeError, toIndex } from "./arguments.ts";
import { type ArrayBuffer, bufferIn, requireAttached } from "./array-buffer.ts";
import { fromHalves, highHalf, lowHalf, toBigInt } from "./bigint.ts";
import { RangeError } from "./error.ts";
import { bitsOfFloat, floatOfBits, HALF, SINGLE } from "./float-bits.ts";
import { TRACKING } from "./typed-steps.ts";

export class DataView {
  $$$toStringTag = "DataView";
  declare $viewed: ArrayBuffer;
  declare $offset: number;
  declare $count: number;

  constructor(buffer: Value, byteOffset: Value, byteLength: Value) {
    this.$viewed = bufferIn(buffer);
    this.$offset = toIndex(byteOffset);
    requireAttached(buffer);
    const room = buffer.$byteLength - this.$offset;
    if (room < 0) throw new RangeError("Start offset is outside the bounds of the buffer");
    this.$count = byteLength !== undefined ? toIndex(byteLength) : buffer.$isResizable ? TRACKING : room;
    if (this.$count > room) throw new RangeError("Invalid DataView length");
  }

  static $refuseEarly(values: Value[]): void {
    if (!isObject(values[1]) && !isObject(values[2])) new DataView(values[0], values[1], values[2]);
  }

  get buffer(): ArrayBuffer {
    return viewIn(this).$viewed;
  }

  get byteLength(): number {
    return lengthOf(viewIn(this));
  }

  get byteOffset(): number {
    lengthOf(viewIn(this));
    return this.$offset;
  }

  getInt8(offset: Value): number {
    return (read(this, offset, 1, false) << 24) >> 24;
  }

  getUint8(offset: Value): number {
    return read(this, offset, 1, false);
  }

  getInt16(offset: Value, isLittle: Value): number {
    return (read(this, offset, 2, isLittle) << 16) >> 16;
  }

  getUint16(offset: Value, isLittle: Value): number {
    return read(this, offset, 2, isLittle);
  }

  getInt32(offset: Value, isLittle: Value): number {
    return read(this, offset, 4, isLittle);
  }

  getUint32(offset: Value, isLittle: Value): number {
    return read(this, offset, 4, isLittle) >>> 0;
  }

  getFloat16(offset: Value, isLittle: Value): number {
    return floatOfBits(read(this, offset, 2, isLittle), HALF);
  }

  getFloat32(offset: Value, isLittle: Value): number {
    return floatOfBits(read(this, offset, 4, isLittle), SINGLE);
  }

  getFloat64(offset: Value, isLittle: Value): number {
    return $view($newFloat64Array(0), readPair(this, offset, isLittle), 0, 1)[0];
  }

  getBigInt64(offset: Value, isLittle: Value): bigint {
    const pair = readPair(this, offset, isLittle);
    return fromHalves(pair[0], pair[1] | 0);
  }

  getBigUint64(offset: Value, isLittle: Value): bigint {
    const pair = readPair(this, offset, isLittle);
    return fromHalves(pair[0], pair[1]);
  }

  setInt8(offset: Value, value: Value): void {
    write(this, indexIn(this, offset), 1, +value, false);
  }

  setUint8(offset: Value, value: Value): void {
    write(this, indexIn(this, offset), 1, +value, false);
  }

  setInt16(offset: Value, value: Value, isLittle: Value): void {
    write(this, indexIn(this, offset), 2, +value, isLittle);
  }

  setUint16(offset: Value, value: Value, isLittle: Value): void {
    write(this, indexIn(this, offset), 2, +value, isLittle);
  }

  setInt32(offset: Value, value: Value, isLittle: Value): void {
    write(this, indexIn(this, offset), 4, +value, isLittle);
  }

  setUint32(offset: Value, value: Value, isLittle: Value): void {
    write(this, indexIn(this, offset), 4, +value, isLittle);
  }

  setFloat16(offset: Value, value: Value, isLittle: Value): void {
    write(this, indexIn(this, offset), 2, bitsOfFloat(+value, HALF), isLittle);
  }

  setFloat32(offset: Value, value: Value, isLittle: Value): void {
    write(this, indexIn(this, offset), 4, bitsOfFloat(+value, SINGLE), isLittle);
  }

  setFloat64(offset: Value, value: Value, isLittle: Value): void {
    const index = indexIn(this, offset);
    const number = +value;
    const pair = $newUint32Array(2);
    if (number === number) $view($newFloat64Array(0), pair, 0, 1)[0] = number;
    else pair[1] = 0x7ff80000;
    writePair(this, index, pair[0], pair[1], isLittle);
  }

  setBigInt64(offset: Value, value: Value, isLittle: Value): void {
    writeBig(this, indexIn(this, offset), toBigInt(value), isLittle);
  }

  setBigUint64(offset: Value, value: Value, isLittle: Value): void {
    writeBig(this, indexIn(this, offset), toBigInt(value), isLittle);
  }
}

function viewIn(value: Value): DataView {
  return value instanceof DataView ? value : throwTypeError("the receiver is not a DataView");
}

function lengthOf(view: DataView): number {
  const room = view.$viewed.$byteLength - view.$offset;
  if (view.$viewed.$isDetached || room < $max(view.$count, 0)) throwTypeError("the view is out of bounds");
  return view.$count === TRACKING ? room : view.$count;
}

function indexIn(view: Value, offset: Value): number {
  viewIn(view);
  return toIndex(offset);
}

/** Where an element starts in the buffer. */
function placeOf(view: DataView, index: number, size: number): number {
  if (index + size > lengthOf(view)) throw new RangeError("Offset is outside the bounds of the DataView");
  return view.$offset + index;
}

function read(view: DataView, offset: Value, size: number, isLittle: Value): number {
  const place = placeOf(view, indexIn(view, offset), size);
  const bytes = view.$viewed.$contents;
  let bits = 0;
  for (let i = 0; i < size; i++) bits = (bits << 8) | bytes[place + (isLittle ? size - 1 - i : i)];
  return bits;
}

function write(view: DataView, index: number, size: number, bits: number, isLittle: Value): void {
  const place = placeOf(view, index, size);
  const bytes = view.$viewed.$contents;
  for (let i = 0; i < size; i++) bytes[place + (isLittle ? i : size - 1 - i)] = bits >> (8 * i);
}

/** The low and the high 32 bits of an element of eight bytes. */
function readPair(view: DataView, offset: Value, isLittle: Value): Value {
  const index = indexIn(view, offset);
  const pair = $newUint32Array(2);
  pair[0] = read(view, isLittle ? index : index + 4, 4, isLittle);
  pair[1] = read(view, isLittle ? index + 4 : index, 4, isLittle);
  return pair;
}

function writePair(view: DataView, index: number, low: number, high: number, isLittle: Value): void {
  placeOf(view, index, 8);
  write(view, index, 4, isLittle ? low : high, isLittle);
  write(view, index + 4, 4, isLittle ? high : low, isLittle);
}

function writeBig(view: DataView, index: number, value: bigint, isLittle: Value): void {
  writePair(view, index, lowHalf(value), highHalf(value), isLittle);
}
