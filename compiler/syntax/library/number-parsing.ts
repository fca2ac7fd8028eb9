// `parseInt` and `parseFloat`: each finds the longest prefix that is a number.

import { MAX_SAFE_INTEGER } from "./arguments.ts";
import { formatRadix } from "./number-formatting.ts";
import { matchesAt, skipSpace } from "./text.ts";

const NO_DIGIT = 36;

export function parseFloat(value: Value): number {
  const text = `${value}`;
  const start = skipSpace(text);
  const first = skipSign(text, start);
  if (matchesAt(text, "Infinity", first)) return text[start] === "-" ? -Infinity : Infinity;
  let end = skipDigits(text, first, 10);
  if (text[end] === ".") end = skipDigits(text, end + 1, 10);
  if (end === first) return NaN;
  if (text[end] === "e" || text[end] === "E") {
    const exponent = skipSign(text, end + 1);
    if (digitAt(text, exponent) < 10) end = skipDigits(text, exponent, 10);
  }
  return +$substring(text, start, end);
}

export function parseInt(value: Value, radix: Value): number {
  const text = `${value}`;
  let base = radix | 0;
  const start = skipSpace(text);
  let first = skipSign(text, start);
  if ((base === 0 || base === 16) && text[first] === "0" && (text[first + 1] === "x" || text[first + 1] === "X")) {
    base = 16;
    first += 2;
  }
  if (base === 0) base = 10;
  if (base < 2 || base > 36) return NaN;
  const end = skipDigits(text, first, base);
  if (end === first) return NaN;
  let size = 0;
  for (let i = first; i < end; i++) size = size * base + digitAt(text, i);
  if (size > MAX_SAFE_INTEGER) size = parseLarge($substring(text, first, end), base);
  return text[start] === "-" ? -size : size;
}

/** Decimal and binary digits must round once, which the conversion of a string does. */
function parseLarge(digits: string, base: number): number {
  if (base === 10) return +digits;
  if ((base & (base - 1)) !== 0) return parseInChunks(digits, base);
  let binary = "0b";
  for (let i = 0; i < digits.length; i++) {
    const bits = formatRadix(base + digitAt(digits, i), 2);
    binary += $substring(bits, 1, bits.length);
  }
  return +binary;
}

/** Other bases may be approximated. Gathering digits in 32-bit chunks rounds as V8 does. */
function parseInChunks(digits: string, base: number): number {
  let size = 0;
  let i = 0;
  while (digits[i] === "0") i++;
  while (i < digits.length) {
    let chunk = 0;
    let scale = 1;
    for (; i < digits.length && scale * base * 36 <= 0xffffffff; i++) {
      chunk = chunk * base + digitAt(digits, i);
      scale *= base;
    }
    size = size * scale + chunk;
  }
  return size;
}

function skipSign(text: string, index: number): number {
  return text[index] === "-" || text[index] === "+" ? index + 1 : index;
}

export function skipDigits(text: string, index: number, base: number): number {
  while (digitAt(text, index) < base) index++;
  return index;
}

export function digitAt(text: string, index: number): number {
  if (index >= text.length) return NO_DIGIT;
  const unit = $charCodeAt(text, index);
  if (unit >= 0x30 && unit <= 0x39) return unit - 0x30;
  const lowerCase = unit | 0x20;
  return lowerCase >= 0x61 && lowerCase <= 0x7a ? lowerCase - 0x61 + 10 : NO_DIGIT;
}
