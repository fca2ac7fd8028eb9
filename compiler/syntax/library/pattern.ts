// A compiled regular expression, and what is made of its last match.

import { put } from "./elements.ts";
import { SyntaxError } from "./error.ts";
import { fromCodePoint } from "./text.ts";
import { hexAt } from "./uri.ts";

const FLAGS = "dgimsuvy";

/** It never changes, so all objects of one literal share it. */
export class Pattern {
  declare $source: string;
  /** In the order of the alphabet. */
  declare $flags: string;
  declare $code: string;
  declare $escaped: string;
  declare $shown: string;
  declare $isGlobal: boolean;
  declare $isSticky: boolean;
  declare $hasIndices: boolean;
  declare $readsPoints: boolean;
  /** One for each group, the whole match included: its name, or "". */
  $names = [""];
  $hasNames = false;

  constructor(source: string, flags: string) {
    this.$source = source;
    this.$flags = sortedFlags(flags);
    this.$code = $compilePattern(source, this.$flags) ?? throwInvalid(`/${source}/${flags}`);
    this.$escaped = escapedSource(source);
    this.$shown = `/${this.$escaped}/${this.$flags}`;
    this.$isGlobal = hasFlag(flags, "g");
    this.$isSticky = hasFlag(flags, "y");
    this.$hasIndices = hasFlag(flags, "d");
    this.$readsPoints = hasFlag(flags, "u") || hasFlag(flags, "v");
    this.$findGroups(source, hasFlag(flags, "v"));
  }

  $findGroups(source: string, classesNest: boolean): void {
    for (let i = 0, depth = 0; i < source.length; i++) {
      if (source[i] === "\\") i++;
      else if (source[i] === "[") depth = classesNest ? depth + 1 : 1;
      else if (source[i] === "]") depth = $max(depth - 1, 0);
      else if (source[i] !== "(" || depth > 0) continue;
      else if (source[i + 1] !== "?") $push(this.$names, "");
      else if (source[i + 2] === "<" && source[i + 3] !== "=" && source[i + 3] !== "!") {
        $push(this.$names, nameOf($substring(source, i + 3, $indexOf(source, ">", i))));
        this.$hasNames = true;
      }
    }
  }

  /** The text of each group. No other match may have been made since. */
  $captures(text: string): Value[] {
    const captures = $newArray(this.$names.length);
    for (let group = 0; group < captures.length; group++) put(captures, group, captured(text, group));
    return captures;
  }

  /** Those of the values that belong to named groups. */
  $groups(values: Value[]): Value {
    if (!this.$hasNames) return undefined;
    const groups = $newBareObject();
    for (let group = 1; group < values.length; group++) {
      const name = this.$names[group];
      // Of the groups that share a name, at most one has matched.
      if (name !== "" && (values[group] !== undefined || !$hasOwn(groups, name))) $define(groups, name, values[group]);
    }
    return groups;
  }

  /** What `exec` gives. */
  $result(text: string): Value {
    const result = this.$captures(text);
    $define(result, "index", $capture(0));
    $define(result, "input", text);
    $define(result, "groups", this.$groups(result));
    if (this.$hasIndices) $define(result, "indices", this.$indices());
    return result;
  }

  $indices(): Value[] {
    const indices: Value[] = [];
    for (let i = 0; i < 2 * this.$names.length; i += 2)
      $push(indices, $capture(i) < 0 ? undefined : [$capture(i), $capture(i + 1)]);
    $define(indices, "groups", this.$groups(indices));
    return indices;
  }
}

export function $patternOf(source: string, flags: string): Pattern {
  return new Pattern(source, flags);
}

export function captured(text: string, group: number): string | undefined {
  const start = $capture(2 * group);
  return start < 0 ? undefined : $substring(text, start, $capture(2 * group + 1));
}

export function hasFlag(flags: string, flag: string): boolean {
  return $indexOf(flags, flag, 0) >= 0;
}

function sortedFlags(flags: string): string {
  let sorted = "";
  for (let i = 0; i < FLAGS.length; i++) sorted += hasFlag(flags, FLAGS[i]) ? FLAGS[i] : "";
  return sorted.length < flags.length || hasFlag(sorted, "uv") ? throwInvalid(`the flags ${flags}`) : sorted;
}

function throwInvalid(what: string): never {
  throw new SyntaxError(`Invalid regular expression: ${what}`);
}

/** A valid name, with its `\u` escapes read. */
function nameOf(written: string): string {
  let name = "";
  for (let i = 0; i < written.length; i++) {
    if (written[i] !== "\\") {
      name += written[i];
      continue;
    }
    const hasBraces = written[i + 2] === "{";
    const start = hasBraces ? i + 3 : i + 2;
    const end = hasBraces ? $indexOf(written, "}", start) : start + 4;
    name += fromCodePoint(hexAt(written, start, end - start));
    i = hasBraces ? end : end - 1;
  }
  return name;
}

/** As it can stand between two slashes. */
function escapedSource(source: string): string {
  let escaped = "";
  for (let i = 0, isInClass = false; i < source.length; i++) {
    const isEscaped = source[i] === "\\";
    const character = source[isEscaped ? ++i : i];
    if (!isEscaped && (character === "[" || character === "]")) isInClass = character === "[";
    const letters = lineEndLetters(character);
    if (isEscaped || letters !== "" || (character === "/" && !isInClass)) escaped += "\\";
    escaped += letters || character;
  }
  return escaped || "(?:)";
}

function lineEndLetters(character: string): string {
  if (character === "\n" || character === "\r") return character === "\n" ? "n" : "r";
  return character === "\u2028" ? "u2028" : character === "\u2029" ? "u2029" : "";
}
