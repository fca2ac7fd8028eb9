// The methods of `RegExp` in ECMAScript's own steps, for any object.

import { clampedIndex, isObject, lengthOf, requireObject, throwTypeError } from "./arguments.ts";
import { speciesOf } from "./array-steps.ts";
import { Iterator, nextStep, type Step } from "./iterator.ts";
import { hasFlag } from "./pattern.ts";
import { replacementFor } from "./regexp-shortcuts.ts";
import { builtInExec, indexAfter, lastIndexOf, RegExp, requireRegExp, usesBuiltInExec } from "./regexp.ts";
import { toObject } from "./wrapper.ts";

/** RegExpExec. */
export function exec(regexp: Value, text: string): Value {
  const method = usesBuiltInExec(regexp) ? undefined : regexp.exec;
  if (typeof method !== "function") {
    requireRegExp(regexp);
    return builtInExec(regexp, text);
  }
  const result = $apply(method, regexp, [text]);
  return result === null || isObject(result) ? result : throwTypeError("the result of exec is not an object or null");
}

function textFor(regexp: Value, value: Value): string {
  requireObject(regexp);
  return `${value}`;
}

function readsPoints(flags: string): boolean {
  return hasFlag(flags, "u") || hasFlag(flags, "v");
}

function classOfCopy(regexp: Value): Value {
  return $reflects() ? (speciesOf(regexp) ?? RegExp) : RegExp;
}

/** Gives the text of a global match, and moves on if that is empty. */
function passMatch(regexp: Value, result: Value, text: string, flags: string): string {
  const matched = `${result[0]}`;
  if (matched === "") regexp.lastIndex = indexAfter(text, lastIndexOf(regexp), readsPoints(flags));
  return matched;
}

export function match(regexp: Value, value: Value): Value {
  const text = textFor(regexp, value);
  const flags = `${regexp.flags}`;
  if (!hasFlag(flags, "g")) return exec(regexp, text);
  regexp.lastIndex = 0;
  const matches: string[] = [];
  for (let result; (result = exec(regexp, text)) !== null;) $push(matches, passMatch(regexp, result, text, flags));
  return matches.length === 0 ? null : matches;
}

export function matchAll(regexp: Value, value: Value): Value {
  const text = textFor(regexp, value);
  const kind = classOfCopy(regexp);
  const flags = `${regexp.flags}`;
  const copy = new kind(regexp, flags);
  copy.lastIndex = lastIndexOf(regexp);
  return new RegExpStringIterator(copy, text, flags);
}

class RegExpStringIterator extends Iterator {
  $$$toStringTag = "RegExp String Iterator";
  declare $regexp: Value;
  declare $text: string;
  declare $flags: string;
  $match: Value = null;
  $done = false;

  constructor(regexp: Value, text: string, flags: string) {
    super();
    this.$regexp = regexp;
    this.$text = text;
    this.$flags = flags;
  }

  next(): Step {
    return nextStep(this, this instanceof RegExpStringIterator);
  }

  $step(): boolean {
    if (this.$done) return false;
    const result = exec(this.$regexp, this.$text);
    if (result === null || !hasFlag(this.$flags, "g")) this.$done = true;
    else passMatch(this.$regexp, result, this.$text, this.$flags);
    this.$match = result;
    return result !== null;
  }

  get $value(): Value {
    return this.$match;
  }
}

export function replace(regexp: Value, value: Value, replacement: Value): string {
  const text = textFor(regexp, value);
  if (typeof replacement !== "function") replacement = `${replacement}`;
  const flags = `${regexp.flags}`;
  const isGlobal = hasFlag(flags, "g");
  if (isGlobal) regexp.lastIndex = 0;
  const results: Value[] = [];
  for (let result; (isGlobal || results.length === 0) && (result = exec(regexp, text)) !== null;) {
    $push(results, result);
    if (isGlobal) passMatch(regexp, result, text, flags);
  }
  let replaced = "";
  let copied = 0;
  for (let i = 0; i < results.length; i++) {
    const count = lengthOf(results[i]);
    const matched = `${results[i][0]}`;
    const start = clampedIndex(results[i].index, text.length);
    const captures: Value[] = [matched];
    for (let group = 1; group < count; group++) {
      const capture = results[i][group];
      $push(captures, capture === undefined ? undefined : `${capture}`);
    }
    const groups = results[i].groups;
    const isTemplate = typeof replacement === "string" && groups !== undefined;
    const piece = replacementFor(replacement, text, start, captures, isTemplate ? toObject(groups) : groups);
    if (start < copied) continue;
    replaced += $substring(text, copied, start) + piece;
    copied = start + matched.length;
  }
  return replaced + $substring(text, $min(copied, text.length), text.length);
}

export function search(regexp: Value, value: Value): Value {
  const text = textFor(regexp, value);
  const before = regexp.lastIndex;
  if (!$sameValue(before, 0)) regexp.lastIndex = 0;
  const result = exec(regexp, text);
  if (!$sameValue(regexp.lastIndex, before)) regexp.lastIndex = before;
  return result === null ? -1 : result.index;
}

export function split(regexp: Value, value: Value, limit: Value): Value[] {
  const text = textFor(regexp, value);
  const kind = classOfCopy(regexp);
  const flags = `${regexp.flags}`;
  const splitter = new kind(regexp, hasFlag(flags, "y") ? flags : `${flags}y`);
  const most = limit === undefined ? 0xffffffff : limit >>> 0;
  const parts: Value[] = [];
  if (most === 0 || (text === "" && exec(splitter, text) !== null)) return parts;
  // V8 splits by an ordinary pattern with a search, which also tries between the halves of a pair. In these steps it
  // overlooks the flag `v`.
  const searches = kind === RegExp && !hasFlag(flags, "y");
  const skipsPairs = searches ? readsPoints(flags) : hasFlag(flags, "u");
  let copied = 0;
  for (let at = 0; at < text.length;) {
    splitter.lastIndex = at;
    let result = exec(splitter, text);
    if (result === null && searches && indexAfter(text, at, skipsPairs) > at + 1) {
      splitter.lastIndex = ++at;
      result = builtInExec(splitter, text);
    }
    const end = result === null ? copied : $min(lastIndexOf(splitter), text.length);
    if (end === copied) {
      at = indexAfter(text, at, skipsPairs);
      continue;
    }
    $push(parts, $substring(text, copied, at));
    const count = parts.length === most ? 0 : lengthOf(result);
    for (let group = 1; group < count && parts.length < most; group++) $push(parts, result[group]);
    if (parts.length === most) return parts;
    at = copied = end;
  }
  $push(parts, $substring(text, copied, text.length));
  return parts;
}
