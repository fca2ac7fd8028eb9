// `JSON.parse`.

import { isArray, isObject, lengthOf } from "./arguments.ts";
import { CONFIGURABLE, openDescriptor } from "./descriptor.ts";
import { SyntaxError } from "./error.ts";
import { defineOwn, deleteOwn } from "./internal-methods.ts";
import { ESCAPE_LETTERS, ESCAPED_UNITS } from "./json-writer.ts";
import { keysOf } from "./keys.ts";
import { skipDigits } from "./number-parsing.ts";
import { matchesAt } from "./text.ts";

export function parse(text: Value, reviver: Value): Value {
  const value = new Reader(`${text}`).$document();
  return typeof reviver === "function" ? revived({ "": value }, "", reviver) : value;
}

class Reader {
  declare $text: string;
  $position = 0;

  constructor(text: string) {
    this.$text = text;
  }

  /** Keeps its own stack, since Node sets no limit to the nesting. */
  $document(): Value {
    const open: Value[] = [];
    const keys: string[] = [];
    for (;;) {
      let value: Value;
      if (this.$takeToken("[")) {
        value = [];
        if (!this.$takeToken("]")) {
          $push(open, value);
          continue;
        }
      } else if (this.$take("{")) {
        value = {};
        if (!this.$takeToken("}")) {
          $push(open, value);
          $push(keys, this.$key());
          continue;
        }
      } else {
        value = this.$scalar();
      }
      while (open.length > 0 && !this.$addTo(open[open.length - 1], value, keys)) value = $pop(open);
      if (open.length === 0) return this.$end(value);
    }
  }

  /** Stores a member, and says whether another follows. If not, the container has ended. */
  $addTo(container: Value, value: Value, keys: string[]): boolean {
    if ($isArray(container)) $push(container, value);
    else $define(container, $pop(keys), value);
    const goesOn = this.$takeToken(",");
    if (!goesOn) this.$expect($isArray(container) ? "]" : "}");
    else if (!$isArray(container)) $push(keys, this.$key());
    return goesOn;
  }

  $end(value: Value): Value {
    return this.$skipSpace() < 0 ? value : this.$fail();
  }

  $key(): string {
    if (!this.$takeToken('"')) this.$fail();
    const key = this.$string();
    return this.$takeToken(":") ? key : this.$fail();
  }

  $scalar(): Value {
    if (this.$take('"')) return this.$string();
    if (this.$takeWord("true")) return true;
    if (this.$takeWord("false")) return false;
    if (this.$takeWord("null")) return null;
    return this.$number();
  }

  $string(): string {
    let result = "";
    for (;;) {
      const start = this.$position;
      this.$position = skipPlain(this.$text, start);
      result += $substring(this.$text, start, this.$position);
      if (this.$take('"')) return result;
      this.$expect("\\");
      result += this.$escape();
    }
  }

  $escape(): string {
    if (this.$take("u")) {
      const start = this.$position;
      const digits = $substring(this.$text, start, $min(start + 4, this.$text.length));
      if (skipDigits(digits, 0, 16) < 4) this.$fail();
      this.$position += 4;
      return $fromCharCode(+`0x${digits}` | 0);
    }
    for (let i = 0; i < ESCAPE_LETTERS.length; i++) {
      if (this.$take(ESCAPE_LETTERS[i])) return ESCAPED_UNITS[i];
    }
    return this.$fail();
  }

  $number(): number {
    const start = this.$position;
    this.$take("-");
    if (!this.$take("0")) this.$digits();
    if (this.$take(".")) this.$digits();
    if (this.$take("e") || this.$take("E")) {
      if (!this.$take("+")) this.$take("-");
      this.$digits();
    }
    return +$substring(this.$text, start, this.$position);
  }

  $digits(): void {
    const end = skipDigits(this.$text, this.$position, 10);
    if (end === this.$position) this.$fail();
    this.$position = end;
  }

  /** Returns what `$peek` then would. */
  $skipSpace(): number {
    for (const text = this.$text; this.$position < text.length; this.$position++) {
      const unit = $charCodeAt(text, this.$position);
      if (unit > 0x20 || !isSpace(unit)) return unit;
    }
    return -1;
  }

  /** The next code unit, or -1 at the end. */
  $peek(): number {
    return this.$position < this.$text.length ? $charCodeAt(this.$text, this.$position) : -1;
  }

  $take(character: string): boolean {
    const found = this.$peek() === $charCodeAt(character, 0);
    if (found) this.$position++;
    return found;
  }

  /** The same, after any space. */
  $takeToken(character: string): boolean {
    const found = this.$skipSpace() === $charCodeAt(character, 0);
    if (found) this.$position++;
    return found;
  }

  $takeWord(word: string): boolean {
    const found = matchesAt(this.$text, word, this.$position);
    if (found) this.$position += word.length;
    return found;
  }

  $expect(character: string): void {
    if (!this.$take(character)) this.$fail();
  }

  $fail(): never {
    if (this.$peek() < 0) throw new SyntaxError("Unexpected end of JSON input");
    throw new SyntaxError(`Unexpected token '${this.$text[this.$position]}' in JSON at position ${this.$position}`);
  }
}

function isSpace(unit: number): boolean {
  return unit === 0x20 || unit === 0x0a || unit === 0x0d || unit === 0x09;
}

/** Where the units that stand for themselves in a string end. */
function skipPlain(text: string, position: number): number {
  for (; position < text.length; position++) {
    const unit = $charCodeAt(text, position);
    if (unit < 0x20 || unit === 0x22 || unit === 0x5c) break;
  }
  return position;
}

/** The third argument that Node gives a reviver. */
const context = {
  $tag: "Object",

  get source(): never {
    return $unsupported("the source text in a reviver of JSON.parse");
  },
};

function revived(holder: Value, key: string, reviver: Callback): Value {
  const value = holder[key];
  if (isArray(value)) {
    for (let i = 0, length = lengthOf(value); i < length; i++) revive(value, `${i}`, reviver);
  } else if (isObject(value)) {
    const keys = keysOf(value);
    for (let i = 0; i < keys.length; i++) revive(value, keys[i], reviver);
  }
  return $apply(reviver, holder, [key, value, context]);
}

function revive(holder: Value, key: string, reviver: Callback): void {
  const value = revived(holder, key, reviver);
  if ($reflects()) {
    if (value === undefined) deleteOwn(holder, key);
    else defineOwn(holder, key, openDescriptor(value));
  } else if ($isExtensible(holder) || ($attributes(holder, key) & CONFIGURABLE) !== 0) {
    if (value === undefined) delete holder[key];
    else $define(holder, key, value);
  }
}
