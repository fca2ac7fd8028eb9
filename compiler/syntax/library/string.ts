// `String` and the methods of strings.

import {
  clampedIndex,
  elementIndex,
  relativeEnd,
  relativeIndex,
  requirePresent,
  throwTypeError,
  toInteger,
} from "./arguments.ts";
import { RangeError } from "./error.ts";
import { StringIterator } from "./iterator.ts";
import { collate, requireEnglish } from "./locale.ts";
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

export class String {
  constructor() {
    $unsupported("new String");
  }

  static $call(...values: Value[]): string {
    return values.length === 0 ? "" : `${values[0]}`;
  }
  static $call$1(value: Value): string {
    return `${value}`;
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

  $cursor(this: string): StringIterator {
    return new StringIterator(this);
  }

  at(position: Value): string | undefined {
    const text = textOf(this);
    return text[elementIndex(position, text.length)];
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
    return matchesAt(text, `${search}`, clampedIndex(position, text.length));
  }

  endsWith(search: Value, position: Value): boolean {
    const text = textOf(this);
    const needle = `${search}`;
    const end = position === undefined ? text.length : clampedIndex(position, text.length);
    return matchesAt(text, needle, end - needle.length);
  }

  includes(search: Value, position: Value): boolean {
    const text = textOf(this);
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

  replace(search: Value, replacement: Value): string {
    return replaced(textOf(this), `${search}`, replacement, false);
  }

  replaceAll(search: Value, replacement: Value): string {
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
    const text = textOf(this);
    const most = limit === undefined ? 0xffffffff : limit >>> 0;
    const needle = `${separator}`;
    const parts: string[] = [];
    if (needle === "") {
      for (let i = 0; i < text.length && i < most; i++) $push(parts, $fromCharCode($charCodeAt(text, i)));
      return parts;
    }
    for (let start = 0; parts.length < most; ) {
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

  trim(): string {
    const text = textOf(this);
    const start = skipSpace(text);
    return $substring(text, start, $max(start, skipSpaceBackward(text)));
  }

  trimStart(): string {
    return trimmedStart(textOf(this));
  }
  trimLeft(): string {
    return trimmedStart(textOf(this));
  }

  trimEnd(): string {
    return trimmedEnd(textOf(this));
  }
  trimRight(): string {
    return trimmedEnd(textOf(this));
  }

  toString(): string {
    return stringOf(this);
  }

  valueOf(): string {
    return stringOf(this);
  }
}

function stringOf(receiver: Value): string {
  return typeof receiver === "string" ? receiver : throwTypeError("the receiver is not a string");
}

function textOf(receiver: Value): string {
  if (typeof receiver === "string") return receiver;
  requirePresent(receiver);
  return `${receiver}`;
}

function trimmedStart(text: string): string {
  return $substring(text, skipSpace(text), text.length);
}

function trimmedEnd(text: string): string {
  return $substring(text, 0, skipSpaceBackward(text));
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
  for (let i = 0; i < text.length; ) {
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
  for (let start = $indexOf(text, needle, 0); start >= 0; ) {
    result += $substring(text, copied, start);
    copied = start + needle.length;
    if (typeof replacement === "function") result += `${replacement(needle, start, text)}`;
    else result += expanded(template, text, start, copied);
    const next = $max(copied, start + 1);
    start = all && next <= text.length ? $indexOf(text, needle, next) : -1;
  }
  return result + $substring(text, copied, text.length);
}

/** Fills in the `$` patterns of a replacement for the match from `start` to `end`. */
function expanded(template: string, text: string, start: number, end: number): string {
  if ($indexOf(template, "$", 0) < 0) return template;
  let result = "";
  for (let i = 0; i < template.length; i++) {
    const value = template[i] === "$" ? patternValue(template[i + 1], text, start, end) : undefined;
    result += value ?? template[i];
    if (value !== undefined) i++;
  }
  return result;
}

function patternValue(pattern: string, text: string, start: number, end: number): string | undefined {
  if (pattern === "$") return "$";
  if (pattern === "&") return $substring(text, start, end);
  if (pattern === "`") return $substring(text, 0, start);
  if (pattern === "'") return $substring(text, end, text.length);
  return undefined;
}
