// `match`, `replace` and `split` with a pattern that the program has left alone. They make no `exec` results.

import { captured, type Pattern } from "./pattern.ts";
import { builtInExec, indexAfter, matchesFromLastIndex, type RegExp } from "./regexp.ts";
import { substituted } from "./substitution.ts";

/** Looks for the match after the one from `start` to `end`. */
function matchesAgain(pattern: Pattern, text: string, start: number, end: number): boolean {
  const from = start === end ? indexAfter(text, end, pattern.$readsPoints) : end;
  return from <= text.length && $matchPattern(pattern.$code, text, from);
}

function matchesFirst(regexp: RegExp, text: string): boolean {
  if (!regexp.$pattern.$isGlobal) return matchesFromLastIndex(regexp, text);
  regexp.lastIndex = 0;
  return $matchPattern(regexp.$pattern.$code, text, 0);
}

export function match(regexp: RegExp, text: string): Value {
  if (!regexp.$pattern.$isGlobal) return builtInExec(regexp, text);
  if (!matchesFirst(regexp, text)) return null;
  const matches: string[] = [];
  do $push(matches, $substring(text, $capture(0), $capture(1)));
  while (matchesAgain(regexp.$pattern, text, $capture(0), $capture(1)));
  return matches;
}

export function replace(regexp: RegExp, text: string, replacement: Value): string {
  const pattern = regexp.$pattern;
  if (!matchesFirst(regexp, text)) return text;
  const isLiteral = typeof replacement === "string" && $indexOf(replacement, "$", 0) < 0;
  let result = "";
  let start: number;
  let end = 0;
  do {
    start = $capture(0);
    result += $substring(text, end, $max(start, end));
    end = $capture(1);
    result += isLiteral ? replacement : replacementOfMatch(pattern, text, start, replacement);
  } while (pattern.$isGlobal && matchesAgain(pattern, text, start, end));
  return result + $substring(text, end, text.length);
}

function replacementOfMatch(pattern: Pattern, text: string, start: number, replacement: Value): string {
  if (typeof replacement === "function" && !pattern.$hasNames) {
    const count = pattern.$names.length;
    const whole = $substring(text, start, $capture(1));
    if (count === 1) return `${replacement(whole, start, text)}`;
    if (count === 2) return `${replacement(whole, captured(text, 1), start, text)}`;
    if (count === 3) return `${replacement(whole, captured(text, 1), captured(text, 2), start, text)}`;
  }
  const captures = pattern.$captures(text);
  return replacementFor(replacement, text, start, captures, pattern.$groups(captures));
}

/** It uses up `captures`. */
export function replacementFor(
  replacement: Value,
  text: string,
  start: number,
  captures: Value[],
  groups: Value,
): string {
  if (typeof replacement === "string") return substituted(replacement, text, start, captures, groups);
  $push(captures, start);
  $push(captures, text);
  if (groups !== undefined) $push(captures, groups);
  return `${$apply(replacement, undefined, captures)}`;
}

export function split(pattern: Pattern, text: string, limit: Value): Value[] {
  const most = limit === undefined ? 0xffffffff : limit >>> 0;
  const parts: Value[] = [];
  if (most === 0 || (text === "" && $matchPattern(pattern.$code, text, 0))) return parts;
  let copied = 0;
  for (let from = 0; from < text.length && $matchPattern(pattern.$code, text, from) && $capture(0) < text.length;) {
    if ($capture(1) === copied) {
      from = indexAfter(text, copied, pattern.$readsPoints);
      continue;
    }
    for (let group = 0; group < pattern.$names.length; group++) {
      $push(parts, group === 0 ? $substring(text, copied, $capture(0)) : captured(text, group));
      if (parts.length === most) return parts;
    }
    from = copied = $capture(1);
  }
  $push(parts, $substring(text, copied, text.length));
  return parts;
}
