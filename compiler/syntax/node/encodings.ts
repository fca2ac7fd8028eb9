// Bytes as text and back, in each encoding that a `Buffer` knows.

import { coded } from "./errors.ts";

const HEX = "0123456789abcdef";
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** The usual name of an encoding, or `undefined`. */
export function encodingNamed(name: Value): string | undefined {
  const lower = name === undefined || name === null || name === "" ? "utf8" : `${name}`.toLowerCase();
  if (lower === "utf8" || lower === "utf-8") return "utf8";
  if (lower === "latin1" || lower === "binary") return "latin1";
  if (lower === "utf16le" || lower === "utf-16le" || lower === "ucs2" || lower === "ucs-2") return "utf16le";
  return lower === "hex" || lower === "base64" || lower === "base64url" || lower === "ascii" ? lower : undefined;
}

export function requireEncoding(name: Value): string {
  const encoding = encodingNamed(name);
  if (encoding === undefined) throw coded(new TypeError(`Unknown encoding: ${name}`), "ERR_UNKNOWN_ENCODING");
  return encoding;
}

export function utf8Bytes(text: string): Uint8Array {
  // Most text is ASCII, and fits at the first try.
  const guess = new Uint8Array(text.length);
  const length = $utf8Bytes(text, guess);
  if (length === text.length) return guess;
  const bytes = new Uint8Array(length);
  $utf8Bytes(text, bytes);
  return bytes;
}

export function encode(text: string, name: Value): Uint8Array {
  const encoding = requireEncoding(name);
  if (encoding === "utf8") return utf8Bytes(text);
  if (encoding === "hex") return fromHex(text);
  if (encoding === "base64" || encoding === "base64url") return fromBase64(text);
  const width = encoding === "utf16le" ? 2 : 1;
  const bytes = new Uint8Array(text.length * width);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i >> (width - 1)) >> (8 * (i % width));
  return bytes;
}

export function decode(bytes: Uint8Array, name: Value, start = 0, end = bytes.length): string {
  const encoding = requireEncoding(name);
  if (encoding === "utf8") return $utf8Text(bytes, start, Math.max(start, end));
  if (encoding === "base64" || encoding === "base64url") return toBase64(bytes, start, end, encoding === "base64url");
  let text = "";
  for (let i = start; i < end; i++) {
    if (encoding === "hex") text += HEX[bytes[i] >> 4] + HEX[bytes[i] & 15];
    else if (encoding !== "utf16le") text += String.fromCharCode(encoding === "ascii" ? bytes[i] & 127 : bytes[i]);
    else if (++i < end) text += String.fromCharCode(bytes[i - 1] | (bytes[i] << 8));
  }
  return text;
}

/** It ends at the first pair that is not two digits. */
function fromHex(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length >> 1);
  for (let i = 0; i < bytes.length; i++) {
    const high = HEX.indexOf(text[2 * i].toLowerCase());
    const low = HEX.indexOf(text[2 * i + 1].toLowerCase());
    if (high < 0 || low < 0) return bytes.slice(0, i);
    bytes[i] = (high << 4) | low;
  }
  return bytes;
}

/** It takes both alphabets, and passes over anything else. */
function fromBase64(text: string): Uint8Array {
  const bytes = new Uint8Array((text.length * 3) >> 2);
  let length = 0;
  for (let i = 0, bits = 0, count = 0; i < text.length && text[i] !== "="; i++) {
    const digit = text[i] === "-" ? 62 : text[i] === "_" ? 63 : BASE64.indexOf(text[i]);
    if (digit < 0) continue;
    bits = ((bits & 0xff) << 6) | digit;
    if ((count += 6) >= 8) bytes[length++] = bits >> (count -= 8);
  }
  return bytes.slice(0, length);
}

function toBase64(bytes: Uint8Array, start: number, end: number, isForUrl: boolean): string {
  const digits = isForUrl ? `${BASE64.slice(0, 62)}-_` : BASE64;
  let text = "";
  for (let i = start; i < end; i += 3) {
    const count = Math.min(end - i, 3);
    const bits = (bytes[i] << 16) | (count > 1 ? bytes[i + 1] << 8 : 0) | (count > 2 ? bytes[i + 2] : 0);
    for (let k = 0; k < 4; k++) text += k <= count ? digits[(bits >> (18 - 6 * k)) & 63] : isForUrl ? "" : "=";
  }
  return text;
}

export function joined(chunks: Uint8Array[]): Uint8Array {
  const all = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let length = 0;
  for (const chunk of chunks) {
    all.set(chunk, length);
    length += chunk.length;
  }
  return all;
}

/** The bytes of a typed array or of a `DataView`, or `undefined` for anything else. */
export function bytesOf(view: Value): Uint8Array | undefined {
  if (view instanceof Uint8Array) return $requireNative(view);
  return ArrayBuffer.isView(view)
    ? $requireNative(new Uint8Array(view.buffer, view.byteOffset, view.byteLength))
    : undefined;
}

/** How many bytes at the end are the start of a character, or of a group, that more bytes may complete. */
export function unfinishedBytes(bytes: Uint8Array, encoding: string): number {
  const length = bytes.length;
  if (encoding === "base64" || encoding === "base64url") return length % 3;
  if (encoding === "utf16le") return (length % 2) + ((bytes[(length & ~1) - 1] & 0xfc) === 0xd8 ? 2 : 0);
  for (let count = 1; encoding === "utf8" && count <= 3 && count <= length; count++) {
    const byte = bytes[length - count];
    if (byte >> 6 !== 2) return Math.clz32(~(byte << 24)) > count && byte < 0xf8 ? count : 0;
  }
  return 0;
}
