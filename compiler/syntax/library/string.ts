// `String` and the methods of strings.

import {
  clampedIndex,
  elementIndex,
  isNullish,
  isRegExp,
  lengthOf,
  relativeEnd,
  relativeIndex,
  requirePresent,
  throwTypeError,
  toInteger,
} from "./arguments.ts";
import { provided } from "./provided.ts";
import { RangeError } from "./error.ts";
import { StringIterator } from "./iterator.ts";
import { collate, localized, requireEnglish } from "./locale.ts";
import { createRegExp } from "./regexp.ts";
import { substituted } from "./substitution.ts";
import { symbolText } from "./symbol.ts";
import {
  codePointAt,
  fromCodePoint,
  isSurrogate,
  matchesAt,
  repeated,
  requireStringLength,
  skipSpace,
  skipSpaceBackward,
  unitCount,
} from "./text.ts";
import { toObject, unwrapped, wrapped } from "./wrapper.ts";

export class String {
  $$length = 0;

  constructor(...values: Value[]) {
    if (!$reflects()) $unsupported("new String, under another name");
    else return wrapped(values.length === 0 ? "" : `${values[0]}`, $prototypeOf(this));
  }

  static $call(...values: Value[]): string {
    if (values.length === 0) return "";
    return $hasSymbols() && typeof values[0] === "symbol" ? symbolText(values[0]) : `${values[0]}`;
  }
  static $call$1(value: Value): string {
    return $hasSymbols() && typeof value === "symbol" ? symbolText(value) : `${value}`;
  }

  static fromCharCode(...units: Value[]): string {
    let text = "";
    for (let i = 0; i < units.length; i++) text += $fromCharCode(units[i] & 0xffff);
    return text;
  }
  static fromCharCode$1(unit: Value): string {
    return $fromCharCode(unit & 0xffff);
  }

  static fromCodePoint(...points: Value[]): string {
    let text = "";
    for (let i = 0; i < points.length; i++) {
      const point = +points[i];
      if (point !== point >>> 0 || point > 0x10ffff) throw new RangeError(`Invalid code point ${point}`);
      text += fromCodePoint(point | 0);
    }
    return text;
  }

  static raw(template: Value, ...values: Value[]): string {
    const texts = toObject(template.raw);
    const length = lengthOf(texts);
    let text = "";
    for (let i = 0; i < length; i++) {
      text += `${texts[i]}`;
      if (i + 1 < length && i < values.length) text += `${values[i]}`;
    }
    return text;
  }

  [Symbol.iterator](): StringIterator {
    return new StringIterator(textOf(this));
  }

  $cursor(this: string): StringIterator {
    return new StringIterator(this);
  }

  at(position: Value): string | undefined {
    const text = textOf(this);
    const index = elementIndex(position, text.length);
    return index >= 0 && index < text.length ? text[index] : undefined;
  }

  charAt(position: Value): string {
    const text = textOf(this);
    const index = toInteger(position);
    return index >= 0 && index < text.length ? $fromCharCode($charCodeAt(text, index)) : "";
  }

  charCodeAt(position: Value): number {
    const text = textOf(this);
    const index = toInteger(position);
    return index >= 0 && index < text.length ? $charCodeAt(text, index) : NaN;
  }

  codePointAt(position: Value): number | undefined {
    const text = textOf(this);
    const index = toInteger(position);
    return index >= 0 && index < text.length ? codePointAt(text, index) : undefined;
  }

  concat(...values: Value[]): string {
    let text = textOf(this);
    for (let i = 0; i < values.length; i++) text += `${values[i]}`;
    return text;
  }

  startsWith(search: Value, position: Value): boolean {
    const text = textOf(this);
    if ($hasSymbols()) refusePattern(search);
    return matchesAt(text, `${search}`, clampedIndex(position, text.length));
  }

  endsWith(search: Value, position: Value): boolean {
    const text = textOf(this);
    if ($hasSymbols()) refusePattern(search);
    const needle = `${search}`;
    const end = position === undefined ? text.length : clampedIndex(position, text.length);
    return matchesAt(text, needle, end - needle.length);
  }

  includes(search: Value, position: Value): boolean {
    const text = textOf(this);
    if ($hasSymbols()) refusePattern(search);
    return $indexOf(text, `${search}`, clampedIndex(position, text.length)) >= 0;
  }

  indexOf(search: Value, position: Value): number {
    const text = textOf(this);
    return $indexOf(text, `${search}`, clampedIndex(position, text.length));
  }

  lastIndexOf(search: Value, position: Value): number {
    const text = textOf(this);
    const needle = `${search}`;
    const from = +position;
    let index = from === from ? clampedIndex(from, text.length) : text.length;
    while (index >= 0 && !matchesAt(text, needle, index)) index--;
    return index;
  }

  localeCompare(other: Value, locale: Value, options: Value): number {
    const text = textOf(this);
    const second = `${other}`;
    if (options !== undefined) return localized("text", [text, second], locale, options);
    requireEnglish(locale, options);
    return collate(text, second);
  }

  isWellFormed(): boolean {
    const text = textOf(this);
    return wellFormed(text) === text;
  }

  toWellFormed(): string {
    return wellFormed(textOf(this));
  }

  normalize(form: Value): string {
    const text = textOf(this);
    const name = form === undefined ? "NFC" : `${form}`;
    const isCompatible = name === "NFKC" || name === "NFKD";
    if (!isCompatible && name !== "NFC" && name !== "NFD") throw new RangeError(`there is no normal form ${name}`);
    for (let i = 0; i < text.length; i++) {
      if ($charCodeAt(text, i) < 0xa0) continue;
      if (!$provides()) return $unsupported("`normalize`, under another name");
      return provided("normalized")(text, isCompatible, name === "NFC" || name === "NFKC");
    }
    return text;
  }

  padStart(length: Value, filler: Value): string {
    const text = textOf(this);
    return padding(toInteger(length), text, filler) + text;
  }

  padEnd(length: Value, filler: Value): string {
    const text = textOf(this);
    return text + padding(toInteger(length), text, filler);
  }

  repeat(times: Value): string {
    const text = textOf(this);
    const count = toInteger(times);
    if (count < 0 || count === Infinity) throw new RangeError(`Invalid count value: ${count}`);
    return repeated(text, count);
  }

  match(pattern: Value): Value {
    const method = delegateOf(this, pattern, Symbol.match);
    if (!isNullish(method)) return $apply(method, pattern, [this]);
    const text = textOf(this);
    return createRegExp(pattern, undefined)[Symbol.match](text);
  }

  matchAll(pattern: Value): Value {
    requirePresent(this);
    if (isRegExp(pattern)) requireGlobalFlag(pattern.flags);
    const method = delegateOf(this, pattern, Symbol.matchAll);
    if (!isNullish(method)) return $apply(method, pattern, [this]);
    const text = textOf(this);
    return createRegExp(pattern, "g")[Symbol.matchAll](text);
  }

  search(pattern: Value): Value {
    const method = delegateOf(this, pattern, Symbol.search);
    if (!isNullish(method)) return $apply(method, pattern, [this]);
    const text = textOf(this);
    return createRegExp(pattern, undefined)[Symbol.search](text);
  }

  replace(search: Value, replacement: Value): string {
    if ($hasSymbols()) {
      const method = delegateOf(this, search, Symbol.replace);
      if (!isNullish(method)) return $apply(method, search, [this, replacement]);
    }
    return replaced(textOf(this), `${search}`, replacement, false);
  }

  replaceAll(search: Value, replacement: Value): string {
    if ($hasSymbols()) {
      requirePresent(this);
      if (isRegExp(search)) requireGlobalFlag(search.flags);
      const method = delegateOf(this, search, Symbol.replace);
      if (!isNullish(method)) return $apply(method, search, [this, replacement]);
    }
    return replaced(textOf(this), `${search}`, replacement, true);
  }

  slice(start: Value, end: Value): string {
    const text = textOf(this);
    const from = relativeIndex(start, text.length);
    return $substring(text, from, $max(from, relativeEnd(end, text.length)));
  }

  substring(start: Value, end: Value): string {
    const text = textOf(this);
    const from = clampedIndex(start, text.length);
    const to = end === undefined ? text.length : clampedIndex(end, text.length);
    return $substring(text, $min(from, to), $max(from, to));
  }

  substr(start: Value, length: Value): string {
    const text = textOf(this);
    const from = relativeIndex(start, text.length);
    return $substring(text, from, length === undefined ? text.length : from + clampedIndex(length, text.length - from));
  }

  split(separator: Value, limit: Value): string[] {
    if ($hasSymbols()) {
      const method = delegateOf(this, separator, Symbol.split);
      if (!isNullish(method)) return $apply(method, separator, [this, limit]);
    }
    const text = textOf(this);
    const most = limit === undefined ? 0xffffffff : limit >>> 0;
    const needle = `${separator}`;
    const parts: string[] = [];
    if (needle === "") {
      for (let i = 0; i < text.length && i < most; i++) $push(parts, $fromCharCode($charCodeAt(text, i)));
      return parts;
    }
    for (let start = 0; parts.length < most;) {
      const end = separator === undefined ? -1 : $indexOf(text, needle, start);
      $push(parts, $substring(text, start, end < 0 ? text.length : end));
      if (end < 0) break;
      start = end + needle.length;
    }
    return parts;
  }

  toLowerCase(): string {
    return $toLowerCase(textOf(this));
  }

  toUpperCase(): string {
    return $toUpperCase(textOf(this));
  }

  toLocaleLowerCase(locale: Value): string {
    const text = textOf(this);
    requireEnglish(locale, undefined);
    return $toLowerCase(text);
  }

  toLocaleUpperCase(locale: Value): string {
    const text = textOf(this);
    requireEnglish(locale, undefined);
    return $toUpperCase(text);
  }

  trim(): string {
    const text = textOf(this);
    const start = skipSpace(text);
    return $substring(text, start, $max(start, skipSpaceBackward(text)));
  }

  trimStart(): string {
    const text = textOf(this);
    return $substring(text, skipSpace(text), text.length);
  }

  trimEnd(): string {
    const text = textOf(this);
    return $substring(text, 0, skipSpaceBackward(text));
  }

  toString(): string {
    return stringOf(this);
  }

  valueOf(): string {
    return stringOf(this);
  }
}

function stringOf(receiver: Value): string {
  return typeof receiver === "string" ? receiver : unwrapped(receiver, "string");
}

function textOf(receiver: Value): string {
  if (typeof receiver === "string") return receiver;
  requirePresent(receiver);
  return `${receiver}`;
}

/** The method by which an operand takes over the work of a string's method, if it has one. */
function delegateOf(receiver: Value, operand: Value, symbol: symbol): Value {
  requirePresent(receiver);
  return isNullish(operand) ? undefined : operand[symbol];
}

function refusePattern(value: Value): void {
  if (isRegExp(value)) throwTypeError("the argument must not be a regular expression");
}

function requireGlobalFlag(flags: Value): void {
  requirePresent(flags);
  if ($indexOf(`${flags}`, "g", 0) < 0) throwTypeError("the regular expression is not global");
}

function padding(length: number, text: string, filler: Value): string {
  const missing = length - text.length;
  if (missing <= 0) return "";
  const unit = filler === undefined ? " " : `${filler}`;
  if (unit === "") return "";
  requireStringLength(length);
  return repeated(unit, $floor(missing / unit.length)) + $substring(unit, 0, missing % unit.length);
}

function wellFormed(text: string): string {
  let result = "";
  for (let i = 0; i < text.length;) {
    const point = codePointAt(text, i);
    result += isSurrogate(point) ? "\ufffd" : fromCodePoint(point);
    i += unitCount(point);
  }
  return result;
}

function replaced(text: string, needle: string, replacement: Value, all: boolean): string {
  const template = typeof replacement === "function" ? "" : `${replacement}`;
  let result = "";
  let copied = 0;
  for (let start = $indexOf(text, needle, 0); start >= 0;) {
    result += $substring(text, copied, start);
    copied = start + needle.length;
    if (typeof replacement === "function") result += `${replacement(needle, start, text)}`;
    else result += $indexOf(template, "$", 0) < 0 ? template : substituted(template, text, start, [needle], undefined);
    const next = $max(copied, start + 1);
    start = all && next <= text.length ? $indexOf(text, needle, next) : -1;
  }
  return result + $substring(text, copied, text.length);
}
