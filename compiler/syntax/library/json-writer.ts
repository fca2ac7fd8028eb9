// `JSON.stringify`.

import { clampedIndex, isArray, isObject, lengthOf, throwTypeError } from "./arguments.ts";
import { indexOf } from "./elements.ts";
import { keysOf } from "./keys.ts";
import { codePointAt, isSurrogate, repeated, unitCount } from "./text.ts";
import { primitiveIn } from "./wrapper.ts";

const MAX_GAP = 10;

export function stringify(value: Value, replacer: Value, space: Value): string | undefined {
  const writer = new Writer(replacer, space);
  const isPlain = writer.$replacer === null && writer.$allowedKeys === null && isObject(value);
  return (isPlain ? $plainJson(value, writer.$gap) : undefined) ?? writer.$property({ "": value }, "", "\n");
}

class Writer {
  declare $replacer: Callback | null;
  declare $allowedKeys: string[] | null;
  declare $gap: string;
  /** The objects that are being written. */
  $open: Value[] = [];

  constructor(replacer: Value, space: Value) {
    this.$replacer = typeof replacer === "function" ? replacer : null;
    this.$allowedKeys = isArray(replacer) ? allowedKeys(replacer) : null;
    this.$gap = gapOf($reflects() ? withoutWrapper(space) : space);
  }

  /** The text of `holder[key]`, if it has any. `newline` includes the present indentation. */
  $property(holder: Value, key: string | number, newline: string): string | undefined {
    let value = holder[key];
    if (isObject(value) || ($hasBigInts() && typeof value === "bigint")) {
      const toJSON = value.toJSON;
      if (typeof toJSON === "function") value = $apply(toJSON, value, [`${key}`]);
    }
    if (this.$replacer !== null) value = $apply(this.$replacer, holder, [`${key}`, value]);
    if ($reflects()) value = withoutWrapper(value);

    if (typeof value === "string") return quoted(value);
    if (typeof value === "number") return $abs(value) < Infinity ? `${value}` : "null";
    if (typeof value === "boolean" || value === null) return `${value}`;
    if ($hasBigInts() && typeof value === "bigint") throwTypeError("Do not know how to serialize a BigInt");
    if (typeof value !== "object") return undefined;

    if (indexOf(this.$open, value, 0) >= 0) throwTypeError("Converting circular structure to JSON");
    $push(this.$open, value);
    const outer = this.$gap === "" ? "" : newline;
    const inner = outer + this.$gap;
    const isList = $reflects() ? isArray(value) : $isArray(value);
    const contents = isList ? this.$elements(value, inner) : this.$members(value, inner);
    $pop(this.$open);
    return (isList ? "[" : "{") + (contents === "" ? "" : contents + outer) + (isList ? "]" : "}");
  }

  $elements(array: Value[], newline: string): string {
    const length = $reflects() ? lengthOf(array) : array.length;
    let text = "";
    for (let i = 0; i < length; i++) {
      text += (i > 0 ? "," : "") + newline + (this.$property(array, i, newline) ?? "null");
    }
    return text;
  }

  $members(object: Value, newline: string): string {
    const keys = this.$allowedKeys ?? keysOf(object);
    const colon = this.$gap === "" ? ":" : ": ";
    let text = "";
    for (let i = 0; i < keys.length; i++) {
      const value = this.$property(object, keys[i], newline);
      if (value !== undefined) text += (text.length > 0 ? "," : "") + newline + quoted(keys[i]) + colon + value;
    }
    return text;
  }
}

function allowedKeys(names: Value[]): string[] {
  const keys: string[] = [];
  for (let i = 0, length = lengthOf(names); i < length; i++) {
    const name = names[i];
    const primitive = $reflects() ? (primitiveIn(name) ?? name) : name;
    if (typeof primitive !== "string" && typeof primitive !== "number") continue;
    const key = `${name}`;
    if (indexOf(keys, key, 0) < 0) $push(keys, key);
  }
  return keys;
}

/** A wrapped number or string converts itself. */
function withoutWrapper(value: Value): Value {
  const primitive = primitiveIn(value);
  if (typeof primitive === "number") return +value;
  if (typeof primitive === "string") return `${value}`;
  return typeof primitive === "boolean" || typeof primitive === "bigint" ? primitive : value;
}

function gapOf(space: Value): string {
  if (typeof space === "number") return repeated(" ", clampedIndex(space, MAX_GAP));
  return typeof space === "string" ? $substring(space, 0, $min(space.length, MAX_GAP)) : "";
}

function quoted(text: string): string {
  let result = '"';
  let copied = 0;
  for (let i = 0; i < text.length;) {
    const point = codePointAt(text, i);
    if (point < 0x20 || point === 0x22 || point === 0x5c || isSurrogate(point)) {
      result += $substring(text, copied, i) + escaped(point);
      copied = i + 1;
    }
    i += unitCount(point);
  }
  return `${result}${$substring(text, copied, text.length)}"`;
}

/** Each of these has a short escape: the letter at the same place below. */
export const ESCAPED_UNITS = '"\\\b\f\n\r\t/';
export const ESCAPE_LETTERS = '"\\bfnrt/';

function escaped(unit: number): string {
  const short = $indexOf(ESCAPED_UNITS, $fromCharCode(unit), 0);
  if (short >= 0) return "\\" + ESCAPE_LETTERS[short];
  let text = "\\u";
  for (let shift = 12; shift >= 0; shift -= 4) text += "0123456789abcdef"[(unit >> shift) & 15];
  return text;
}
