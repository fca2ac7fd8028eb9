// Operations on strings that several built-ins share. Their arguments are already converted.

import { RangeError } from "./error.ts";

/** V8's limit, on which programs see a `RangeError`. */
const MAX_STRING_LENGTH = 536870888;

export function requireStringLength(length: number): void {
  if (length > MAX_STRING_LENGTH) throw new RangeError("Invalid string length");
}

export function repeated(text: string, count: number): string {
  if (text === "") return "";
  requireStringLength(text.length * count);
  let result = "";
  for (let remaining = count | 0; remaining > 0; remaining >>= 1) {
    if ((remaining & 1) === 1) result += text;
    if (remaining > 1) text += text;
  }
  return result;
}

export function matchesAt(text: string, needle: string, start: number): boolean {
  if (start < 0 || start + needle.length > text.length) return false;
  for (let i = 0; i < needle.length; i++) {
    if ($charCodeAt(text, start + i) !== $charCodeAt(needle, i)) return false;
  }
  return true;
}

/** Where the white space at the start ends. */
export function skipSpace(text: string): number {
  let start = 0;
  while (start < text.length && isSpace($charCodeAt(text, start))) start++;
  return start;
}

/** Where the white space at the end starts. */
export function skipSpaceBackward(text: string): number {
  let end = text.length;
  while (end > 0 && isSpace($charCodeAt(text, end - 1))) end--;
  return end;
}

function isSpace(unit: number): boolean {
  if (unit < 0xa0) return unit === 0x20 || (unit >= 0x09 && unit <= 0x0d);
  if (unit >= 0x2000 && unit <= 0x200a) return true;
  return $indexOf("\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff", $fromCharCode(unit), 0) >= 0;
}

/** The code point that starts at an index within the string. A lone surrogate stands for itself. */
export function codePointAt(text: string, index: number): number {
  const lead = $charCodeAt(text, index);
  if ((lead & 0xfc00) !== 0xd800 || index + 1 === text.length) return lead;
  const trail = $charCodeAt(text, index + 1);
  return (trail & 0xfc00) === 0xdc00 ? 0x10000 + ((lead & 0x3ff) << 10) + (trail & 0x3ff) : lead;
}

export function fromCodePoint(point: number): string {
  if (point <= 0xffff) return $fromCharCode(point);
  return $fromCharCode(0xd800 + ((point - 0x10000) >> 10)) + $fromCharCode(0xdc00 + (point & 0x3ff));
}

export function unitCount(point: number): number {
  return point > 0xffff ? 2 : 1;
}

export function isSurrogate(point: number): boolean {
  return point >= 0xd800 && point <= 0xdfff;
}
