// The functions that escape URIs, and `escape` and `unescape` of Annex B.

import { URIError } from "./error.ts";
import { codePointAt, fromCodePoint, isSurrogate, unitCount } from "./text.ts";

const HEX_DIGITS = "0123456789ABCDEF";
const UNRESERVED = "-_.!~*'()";
const RESERVED = ";/?:@&=+$,#";

export function encodeURI(uri: Value): string {
  return encoded(`${uri}`, UNRESERVED + RESERVED);
}

export function encodeURIComponent(component: Value): string {
  return encoded(`${component}`, UNRESERVED);
}

export function decodeURI(uri: Value): string {
  return decoded(`${uri}`, RESERVED);
}

export function decodeURIComponent(component: Value): string {
  return decoded(`${component}`, "");
}

export function escape(value: Value): string {
  const text = `${value}`;
  let result = "";
  for (let i = 0; i < text.length; i++) {
    const unit = $charCodeAt(text, i);
    if (isKept(unit, "@*_+-./")) result += text[i];
    else result += unit < 256 ? `%${hex(unit)}` : `%u${hex(unit >> 8)}${hex(unit & 255)}`;
  }
  return result;
}

export function unescape(value: Value): string {
  const text = `${value}`;
  let result = "";
  for (let i = 0; i < text.length; i++) {
    const isLong = i + 1 < text.length && text[i + 1] === "u";
    const unit = text[i] !== "%" ? -1 : isLong ? hexAt(text, i + 2, 4) : hexAt(text, i + 1, 2);
    result += unit < 0 ? text[i] : $fromCharCode(unit);
    if (unit >= 0) i += isLong ? 5 : 2;
  }
  return result;
}

function isKept(point: number, signs: string): boolean {
  const isAlphanumeric = ((point | 32) >= 0x61 && (point | 32) <= 0x7a) || (point >= 0x30 && point <= 0x39);
  return isAlphanumeric || (point < 128 && $indexOf(signs, $fromCharCode(point), 0) >= 0);
}

function hex(byte: number): string {
  return HEX_DIGITS[byte >> 4] + HEX_DIGITS[byte & 15];
}

/** The number that so many hexadecimal digits make, or -1. */
export function hexAt(text: string, start: number, count: number): number {
  let value = 0;
  for (let i = start; i < start + count; i++) {
    const unit = i < text.length ? $charCodeAt(text, i) : 0;
    const digit = $indexOf(HEX_DIGITS, $fromCharCode(unit >= 0x61 && unit <= 0x66 ? unit - 32 : unit), 0);
    if (digit < 0) return -1;
    value = value * 16 + digit;
  }
  return value;
}

/** How many bytes of UTF-8 follow the first. */
function trailingBytes(point: number): number {
  return point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
}

function encoded(text: string, kept: string): string {
  let result = "";
  for (let i = 0; i < text.length;) {
    const point = codePointAt(text, i);
    if (isSurrogate(point)) throwMalformed();
    let left = trailingBytes(point);
    result += isKept(point, kept)
      ? text[i]
      : `%${hex(left === 0 ? point : ((0xff80 >> left) & 255) | (point >> (6 * left)))}`;
    while (left-- > 0) result += `%${hex(0x80 | ((point >> (6 * left)) & 63))}`;
    i += unitCount(point);
  }
  return result;
}

function decoded(text: string, reserved: string): string {
  let result = "";
  let copied = 0;
  for (let start = $indexOf(text, "%", 0); start >= 0; start = $indexOf(text, "%", copied)) {
    const first = byteAt(text, start);
    const trailing = first < 0x80 ? 0 : $clz32(~first << 24) - 1;
    let point = trailing === 0 ? first : first & (63 >> trailing);
    for (let i = 1; i <= trailing; i++) {
      const byte = byteAt(text, start + 3 * i);
      if (byte >> 6 !== 2) throwMalformed();
      point = point * 64 + (byte & 63);
    }
    if (trailingBytes(point) !== trailing || point > 0x10ffff || isSurrogate(point)) throwMalformed();
    const character = fromCodePoint(point);
    const end = start + 3 * (trailing + 1);
    result +=
      $indexOf(reserved, character, 0) >= 0
        ? $substring(text, copied, end)
        : $substring(text, copied, start) + character;
    copied = end;
  }
  return result + $substring(text, copied, text.length);
}

function byteAt(text: string, start: number): number {
  const byte = start < text.length && text[start] === "%" ? hexAt(text, start + 1, 2) : -1;
  return byte < 0 ? throwMalformed() : byte;
}

function throwMalformed(): never {
  throw new URIError("URI malformed");
}
