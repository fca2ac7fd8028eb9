// `node:buffer`.

import { bytesOf, decode, encode, encodingNamed, utf8Bytes } from "./encodings.ts";
import { coded, DOMException, outOfRange, requireArguments, requireInteger, wrongType, wrongValue } from "./errors.ts";
import { inspectCustom, usePrinter } from "./printer.ts";
import { isEncodingOf } from "./text-coding.ts";

export const kMaxLength = Number.MAX_SAFE_INTEGER;
export const kStringMaxLength = 536870888;
export const constants = { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH: kStringMaxLength };
export const INSPECT_MAX_BYTES = 50;

/** The instances of `Buffer`, which is itself a plain function. */
class Bytes extends (Uint8Array as Value) {
  constructor(...source: Value[]) {
    super(...source);
  }

  toString(encoding?: Value, start: Value = 0, end: Value = this.length): string {
    return decode(this as Value, encoding, clamped(start, this.length), clamped(end, this.length));
  }

  toLocaleString(encoding?: Value): string {
    return this.toString(encoding);
  }

  toJSON(): Value {
    return { type: "Buffer", data: Array.from(this as Value) };
  }

  [inspectCustom](): string {
    const shown = this.toString("hex", 0, INSPECT_MAX_BYTES).replace(/..(?!$)/g, "$& ");
    const more = this.length - INSPECT_MAX_BYTES;
    return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? "s" : ""}` : ""}>`;
  }

  subarray(start: Value, end: Value): Bytes {
    const view = new Uint8Array(this.buffer, this.byteOffset, this.length).subarray(start, end);
    return toBuffer(view);
  }

  slice(start: Value, end: Value): Bytes {
    return this.subarray(start, end);
  }

  equals(other: Value): boolean {
    return compare(this, requireBytes("otherBuffer", other)) === 0;
  }

  compare(other: Value, otherStart?: number, otherEnd?: number, start?: number, end?: number): number {
    return compare(this.subarray(start, end), requireBytes("target", other).subarray(otherStart, otherEnd));
  }

  copy(target: Value, to = 0, start = 0, end: number = this.length): number {
    requireInteger("targetStart", Math.trunc(to), 0, kMaxLength);
    requireInteger("sourceStart", Math.trunc(start), 0, this.length);
    const part = this.subarray(start, Math.min(end, start + Math.max(target.length - to, 0)));
    if (part.length > 0) requireBytes("target", target).set(part as Value, to);
    return part.length;
  }

  write(text: Value, ...rest: Value[]): number {
    if (typeof text !== "string") throw wrongType("argument", "a string", text);
    const encoding = typeof rest.at(-1) === "string" ? rest.pop() : undefined;
    const offset = requireInteger("offset", rest[0] ?? 0, 0, this.length);
    const bytes = encode(text, encoding);
    let count = Math.min(bytes.length, this.length - offset, rest[1] ?? Infinity);
    while (encodingNamed(encoding) === "utf8" && bytes[count] >> 6 === 2) count--;
    if (encodingNamed(encoding) === "utf16le") count -= count % 2;
    this.set(bytes.subarray(0, count), offset);
    return count;
  }

  fill(value: Value, ...rest: Value[]): this {
    const encoding = typeof rest.at(-1) === "string" ? rest.pop() : undefined;
    const start = requireInteger("offset", rest[0] ?? 0, 0, kMaxLength);
    const end = requireInteger("end", rest[1] ?? this.length, 0, this.length);
    const pattern = typeof value === "string" && value !== "" ? encode(value, encoding) : bytesOf(value);
    if (pattern === undefined) return super.fill(value, start, end);
    if (pattern.length === 0) throw wrongValue("value", value);
    for (let i = start; i < end; i++) this[i] = pattern[(i - start) % pattern.length];
    return this;
  }

  indexOf(value: Value, start?: Value, encoding?: Value): number {
    return search(this, value, start, encoding, 1);
  }

  lastIndexOf(value: Value, start?: Value, encoding?: Value): number {
    return search(this, value, start, encoding, -1);
  }

  includes(value: Value, start?: Value, encoding?: Value): boolean {
    return search(this, value, start, encoding, 1) >= 0;
  }

  swap16(): this {
    return swapped(this, 2);
  }

  swap32(): this {
    return swapped(this, 4);
  }

  swap64(): this {
    return swapped(this, 8);
  }
}

/** Over the same memory. */
export function toBuffer(bytes: Uint8Array): Value {
  return Object.setPrototypeOf(bytes, Buffer.prototype);
}

function clamped(index: Value, length: number): number {
  return Math.min(Math.max(Math.trunc(index) || 0, 0), length);
}

function requireBytes(name: string, value: Value): Uint8Array {
  if (!(value instanceof Uint8Array)) throw wrongType(name, "an instance of Buffer or Uint8Array", value);
  return value;
}

function compare(a: Value, b: Value): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    if (a[i] !== b[i]) return a[i] < b[i] ? -1 : 1;
  }
  return Math.sign(a.length - b.length);
}

function search(bytes: Value, value: Value, start: Value, encoding: Value, step: 1 | -1): number {
  if (typeof start === "string") [start, encoding] = [undefined, start];
  const needle =
    typeof value === "number"
      ? [value & 255]
      : typeof value === "string"
        ? encode(value, encoding)
        : requireBytes("value", value);
  const last = bytes.length - needle.length;
  const given = Number.isNaN(+start)
    ? step > 0
      ? 0
      : last
    : start < 0
      ? bytes.length + Math.trunc(start)
      : Math.trunc(start);
  if (needle.length === 0) return clamped(given, bytes.length);
  for (let at = step > 0 ? Math.max(given, 0) : Math.min(given, last); at >= 0 && at <= last; at += step) {
    let matched = 0;
    while (matched < needle.length && bytes[at + matched] === needle[matched]) matched++;
    if (matched === needle.length) return at;
  }
  return -1;
}

function swapped(bytes: Value, size: number): Value {
  if (bytes.length % size !== 0) {
    throw coded(new RangeError(`Buffer size must be a multiple of ${8 * size}-bits`), "ERR_INVALID_BUFFER_SIZE");
  }
  for (let at = 0; at < bytes.length; at += size) bytes.subarray(at, at + size).reverse();
  return bytes;
}

function placeOf(bytes: Value, offset: Value, size: number): number {
  if (typeof offset === "number" && bytes.length < size) {
    throw coded(new RangeError("Attempt to access memory outside buffer bounds"), "ERR_BUFFER_OUT_OF_BOUNDS");
  }
  if (Number.isInteger(offset) && (offset < 0 || offset > bytes.length - size)) {
    throw outOfRange("offset", `>= 0 and <= ${bytes.length - size}`, offset);
  }
  return requireInteger("offset", offset, 0, kMaxLength);
}

/** The methods for an integer of `fixedSize` bytes, or of as many as each call says. */
function integerMethods(isSigned: boolean, isLittle: boolean, fixedSize?: number): Callback[] {
  function read(this: Value, offset: Value = 0, givenSize?: Value): number {
    const size = fixedSize ?? requireInteger("byteLength", givenSize, 1, 6);
    const start = placeOf(this, offset, size);
    let value = 0;
    for (let i = 0; i < size; i++) value = value * 256 + this[start + (isLittle ? size - 1 - i : i)];
    return isSigned && value >= 2 ** (8 * size - 1) ? value - 2 ** (8 * size) : value;
  }
  function write(this: Value, value: Value, offset: Value = 0, givenSize?: Value): number {
    const size = fixedSize ?? requireInteger("byteLength", givenSize, 1, 6);
    const least = isSigned ? -(2 ** (8 * size - 1)) : 0;
    const most = least + 2 ** (8 * size) - 1;
    if (+value < least || +value > most) throw outOfRange("value", `>= ${least} and <= ${most}`, value);
    const start = placeOf(this, offset, size);
    for (let i = 0, rest = Math.trunc(value); i < size; i++, rest = Math.floor(rest / 256)) {
      this[start + (isLittle ? i : size - 1 - i)] = rest;
    }
    return start + size;
  }
  return [read, write];
}

function viewMethods(size: number, isLittle: boolean, get: Callback, set: Callback): Callback[] {
  const viewAt = (bytes: Value, offset: Value): DataView =>
    new DataView(bytes.buffer, bytes.byteOffset + placeOf(bytes, offset, size), size);
  function read(this: Value, offset: Value = 0): Value {
    return get.call(viewAt(this, offset), 0, isLittle);
  }
  function write(this: Value, value: Value, offset: Value = 0): number {
    set.call(viewAt(this, offset), 0, value, isLittle);
    return offset + size;
  }
  return [read, write];
}

function addNumberMethods(prototype: Value): void {
  const add = (type: string, [read, write]: Callback[]): void => {
    for (const name of [type, type.replace("UInt", "Uint")])
      [prototype[`read${name}`], prototype[`write${name}`]] = [read, write];
  };
  const view = DataView.prototype;
  for (const [order, isLittle] of [
    ["LE", true],
    ["BE", false],
  ] as const) {
    for (const [type, isSigned] of [
      ["Int", true],
      ["UInt", false],
    ] as const) {
      add(`${type}8`, integerMethods(isSigned, isLittle, 1));
      add(`${type}16${order}`, integerMethods(isSigned, isLittle, 2));
      add(`${type}32${order}`, integerMethods(isSigned, isLittle, 4));
      add(`${type}${order}`, integerMethods(isSigned, isLittle));
      // Only a program that spells one of these pays for big integers.
      add(
        `Big${type}64${order}`,
        viewMethods(8, isLittle, $bigAccessor(isSigned, false), $bigAccessor(isSigned, true)),
      );
    }
    add(`Float${order}`, viewMethods(4, isLittle, view.getFloat32, view.setFloat32));
    add(`Double${order}`, viewMethods(8, isLittle, view.getFloat64, view.setFloat64));
  }
}

function from(source: Value, encodingOrOffset?: Value, length?: Value): Value {
  if (typeof source === "string") return toBuffer(encode(source, encodingOrOffset));
  if (source instanceof ArrayBuffer) return toBuffer(new Uint8Array(source, encodingOrOffset, length));
  if (typeof source === "object" && source !== null) {
    const primitive = source.valueOf?.() ?? source;
    if (primitive !== source) return from(primitive, encodingOrOffset, length);
    if (source.length !== undefined) return toBuffer(new Uint8Array(typeof source.length === "number" ? source : 0));
    if (source.type === "Buffer" && Array.isArray(source.data)) return from(source.data);
  }
  throw wrongType("first", "of type string or an instance of Buffer, ArrayBuffer, or Array", source);
}

function alloc(size: Value, fill?: Value, encoding?: Value): Value {
  if (typeof size !== "number") throw wrongType("size", "of type number", size);
  if (!(size >= 0 && size <= kMaxLength)) throw outOfRange("size", `>= 0 && <= ${kMaxLength}`, size);
  const bytes = toBuffer(new Uint8Array(size));
  return fill === undefined || size === 0 ? bytes : bytes.fill(fill, 0, bytes.length, encoding ?? "utf8");
}

function concat(chunks: Value, wanted?: number): Value {
  if (!Array.isArray(chunks)) throw wrongType("list", "an instance of Array", chunks);
  const all = alloc(wanted ?? chunks.reduce((sum, chunk, i) => sum + requireBytes(`list[${i}]`, chunk).length, 0));
  let length = 0;
  for (const chunk of chunks) {
    const part = chunk.length > all.length - length ? chunk.subarray(0, all.length - length) : chunk;
    all.set(part, length);
    length += part.length;
  }
  return all;
}

function byteLength(source: Value, encoding?: Value): number {
  if (typeof source === "string")
    return encodingNamed(encoding) === undefined ? utf8Bytes(source).length : encode(source, encoding).length;
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return source.byteLength;
  throw wrongType("string", "of type string or an instance of Buffer or ArrayBuffer", source);
}

function defineBuffer(): Value {
  function Buffer(source: Value, encodingOrOffset?: Value, length?: Value): Value {
    return typeof source === "number" ? alloc(source) : from(source, encodingOrOffset, length);
  }
  Buffer.prototype = Bytes.prototype;
  Buffer.prototype.constructor = Buffer;
  addNumberMethods(Buffer.prototype);
  usePrinter();
  return Object.assign(Object.setPrototypeOf(Buffer, Uint8Array), {
    poolSize: 8192,
    from,
    of: (...bytes: number[]) => from(bytes),
    alloc,
    allocUnsafe: (size: Value) => alloc(size),
    allocUnsafeSlow: (size: Value) => alloc(size),
    isBuffer: (value: Value) => value instanceof Buffer,
    compare: (a: Value, b: Value) => compare(requireBytes("buf1", a), requireBytes("buf2", b)),
    isEncoding: (name: Value) => typeof name === "string" && name !== "" && encodingNamed(name) !== undefined,
    concat,
    byteLength,
  });
}

export const Buffer: Value = defineBuffer();

export function isUtf8(bytes: Uint8Array): boolean {
  return isEncodingOf(decode(bytes, "utf8"), bytes);
}

export function isAscii(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte < 128);
}

export function btoa(text: Value): string {
  requireArguments(arguments.length, "input");
  if (/[^\0-\xff]/.test(text)) throw new DOMException("Invalid character", "InvalidCharacterError");
  return decode(encode(`${text}`, "latin1"), "base64");
}

export function atob(text: Value): string {
  requireArguments(arguments.length, "input");
  const bare = `${text}`.replace(/[\t\n\f\r ]/g, "");
  const digits = bare.length % 4 === 0 ? bare.replace(/==?$/, "") : bare;
  if (/[^A-Za-z\d+/]/.test(digits)) throw new DOMException("Invalid character", "InvalidCharacterError");
  if (digits.length % 4 === 1) {
    throw new DOMException("The string to be decoded is not correctly encoded.", "InvalidCharacterError");
  }
  return decode(encode(digits, "base64"), "latin1");
}
