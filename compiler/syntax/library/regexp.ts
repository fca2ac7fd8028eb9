// `RegExp`. Its methods take shortcuts where the program has left the object alone, and otherwise ECMAScript's steps.

import { clampedIndex, isObject, isRegExp, MAX_SAFE_INTEGER, requireObject, throwTypeError } from "./arguments.ts";
import { PRESENT, WRITABLE } from "./descriptor.ts";
import { hasFlag, Pattern } from "./pattern.ts";
import * as shortcuts from "./regexp-shortcuts.ts";
import * as steps from "./regexp-steps.ts";
import { codePointAt, isSurrogate, skipSpace, unitCount } from "./text.ts";

export class RegExp {
  lastIndex: Value = 0;
  declare $pattern: Pattern;
  declare $literal: string;

  constructor(source: Value, flags?: Value) {
    if (new.target !== RegExp) {
      if (!$reflects()) $unsupported("a subclass of RegExp that the program's text does not show");
      $redefine(this, "lastIndex", PRESENT | WRITABLE, 0, undefined);
    }
    const pattern = source instanceof Pattern ? source : patternFor(source, flags, isRegExp(source));
    this.$pattern = pattern;
    this.$literal = pattern.$shown;
  }

  static $call(source: Value, flags: Value): Value {
    const isPattern = isRegExp(source);
    if (isPattern && flags === undefined && (!$reflects() ? source instanceof RegExp : source.constructor === RegExp))
      return source;
    return new RegExp(patternFor(source, flags, isPattern));
  }

  static get [Symbol.species](): Value {
    return this;
  }

  static escape(text: Value): string {
    if (typeof text !== "string") throwTypeError("the argument is not a string");
    let escaped = "";
    for (let i = 0; i < text.length; i += unitCount(codePointAt(text, i))) escaped += escapedAt(text, i);
    return escaped;
  }

  exec(value: Value): Value {
    requireRegExp(this);
    return builtInExec(this, `${value}`);
  }

  test(value: Value): boolean {
    if (typeof value === "string" && usesBuiltInExec(this)) return matchesFromLastIndex(this, value);
    requireObject(this);
    return steps.exec(this, `${value}`) !== null;
  }

  compile(source: Value, flags: Value): this {
    requireRegExp(this);
    if (source instanceof RegExp && flags !== undefined) throwTypeError("a pattern takes no other flags");
    this.$pattern = patternFor(source, flags, false);
    this.$literal = this.$pattern.$shown;
    this.lastIndex = 0;
    return this;
  }

  toString(): string {
    if (this instanceof RegExp && $isPristine(this)) return this.$pattern.$shown;
    requireObject(this);
    return `/${this.source}/${this.flags}`;
  }

  $clone(): RegExp {
    return new RegExp(this.$pattern);
  }

  get source(): string {
    if (this === RegExp.prototype) return "(?:)";
    requireRegExp(this);
    return this.$pattern.$escaped;
  }

  get flags(): string {
    requireObject(this);
    const first = `${this.hasIndices ? "d" : ""}${this.global ? "g" : ""}${this.ignoreCase ? "i" : ""}`;
    const second = `${this.multiline ? "m" : ""}${this.dotAll ? "s" : ""}${this.unicode ? "u" : ""}`;
    return `${first}${second}${this.unicodeSets ? "v" : ""}${this.sticky ? "y" : ""}`;
  }

  get hasIndices(): Value {
    return flagOf(this, "d");
  }

  get global(): Value {
    return flagOf(this, "g");
  }

  get ignoreCase(): Value {
    return flagOf(this, "i");
  }

  get multiline(): Value {
    return flagOf(this, "m");
  }

  get dotAll(): Value {
    return flagOf(this, "s");
  }

  get unicode(): Value {
    return flagOf(this, "u");
  }

  get unicodeSets(): Value {
    return flagOf(this, "v");
  }

  get sticky(): Value {
    return flagOf(this, "y");
  }

  [Symbol.match](text: Value): Value {
    return typeof text === "string" && isUntouched(this) ? shortcuts.match(this, text) : steps.match(this, text);
  }

  [Symbol.matchAll](text: Value): Value {
    return steps.matchAll(this, text);
  }

  [Symbol.replace](text: Value, replacement: Value): string {
    const isPlain = typeof text === "string" && (typeof replacement === "string" || typeof replacement === "function");
    return isPlain && isUntouched(this)
      ? shortcuts.replace(this, text, replacement)
      : steps.replace(this, text, replacement);
  }

  [Symbol.search](text: Value): Value {
    return steps.search(this, text);
  }

  [Symbol.split](text: Value, limit: Value): Value[] {
    const isPlain = typeof text === "string" && !isObject(limit) && isUntouched(this) && !this.$pattern.$isSticky;
    return isPlain && hasOwnSpecies(this)
      ? shortcuts.split(this.$pattern, text, limit)
      : steps.split(this, text, limit);
  }
}

export function $newRegExp(pattern: Pattern): RegExp {
  return new RegExp(pattern);
}

/** ECMAScript's RegExpCreate. */
export function createRegExp(source: Value, flags: Value): RegExp {
  return new RegExp(new Pattern(source === undefined ? "" : `${source}`, flags === undefined ? "" : `${flags}`));
}

function patternFor(source: Value, flags: Value, isLikeRegExp: boolean): Pattern {
  if (source instanceof RegExp) {
    const pattern = source.$pattern;
    return flags === undefined || flags === pattern.$flags ? pattern : new Pattern(pattern.$source, `${flags}`);
  }
  const text = isLikeRegExp ? source.source : source;
  if (isLikeRegExp && flags === undefined) flags = source.flags;
  return new Pattern(text === undefined ? "" : `${text}`, flags === undefined ? "" : `${flags}`);
}

export function requireRegExp(receiver: Value): void {
  if (!(receiver instanceof RegExp)) throwTypeError("the receiver is not a RegExp");
}

function flagOf(receiver: Value, flag: string): boolean | undefined {
  if (receiver === RegExp.prototype) return undefined;
  requireRegExp(receiver);
  return hasFlag(receiver.$pattern.$flags, flag);
}

export function usesBuiltInExec(value: Value): boolean {
  if (!(value instanceof RegExp)) return false;
  return $isOriginal(value, "exec") ? $reflects() || !$hasOwn(value, "exec") : $isPristine(value);
}

/** Whether nothing that ECMAScript's steps read of it would run the program's code. */
function isUntouched(value: Value): boolean {
  if (!usesBuiltInExec(value) || typeof value.lastIndex !== "number") return false;
  return hasOriginalFlags(value) || $isPristine(value);
}

function hasOriginalFlags(value: Value): boolean {
  if (!$isOriginal(value, "flags")) return false;
  if (!$isOriginal(value, "hasIndices") || !$isOriginal(value, "global") || !$isOriginal(value, "ignoreCase"))
    return false;
  if (!$isOriginal(value, "multiline") || !$isOriginal(value, "dotAll") || !$isOriginal(value, "sticky")) return false;
  if ($isOriginal(value, "unicode") && $isOriginal(value, "unicodeSets")) return true;
  return false;
}

function hasOwnSpecies(value: Value): boolean {
  if ($isOriginal(value, "constructor") && $isOriginal(RegExp, Symbol.species) && $isOriginal(value, Symbol.match))
    return true;
  return $isPristine(value);
}

export function lastIndexOf(regexp: Value): number {
  return clampedIndex(regexp.lastIndex, MAX_SAFE_INTEGER);
}

export function matchesFromLastIndex(regexp: RegExp, text: string): boolean {
  const index = lastIndexOf(regexp);
  const pattern = regexp.$pattern;
  if (!pattern.$isGlobal && !pattern.$isSticky) return $matchPattern(pattern.$code, text, 0);
  const isFound = index <= text.length && $matchPattern(pattern.$code, text, index);
  regexp.lastIndex = isFound ? $capture(1) : 0;
  return isFound;
}

export function builtInExec(regexp: RegExp, text: string): Value {
  return matchesFromLastIndex(regexp, text) ? regexp.$pattern.$result(text) : null;
}

/** ECMAScript's AdvanceStringIndex. */
export function indexAfter(text: string, index: number, readsPoints: boolean): number {
  return index + (readsPoints && index < text.length ? unitCount(codePointAt(text, index)) : 1);
}

function escapedAt(text: string, index: number): string {
  const point = codePointAt(text, index);
  const character = $substring(text, index, index + unitCount(point));
  if (hasFlag("^$\\.*+?()[]{}|/", character)) return `\\${character}`;
  if (point >= 9 && point <= 13) return `\\${"tnvfr"[point - 9]}`;
  const isAlphanumeric = ((point | 32) >= 0x61 && (point | 32) <= 0x7a) || (point >= 0x30 && point <= 0x39);
  const isSign = hasFlag(",-=<>#&!%:;@~'`\"", character) || skipSpace(character) > 0;
  if (!isSign && !isSurrogate(point) && !(index === 0 && isAlphanumeric)) return character;
  let digits = "";
  for (let shift = point < 256 ? 4 : 12; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(point >> shift) & 15];
  return `${point < 256 ? "\\x" : "\\u"}${digits}`;
}
