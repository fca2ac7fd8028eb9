// `JSON.parse`.

import { isObject } from "./arguments.ts";
import { SyntaxError } from "./error.ts";
import { ESCAPE_LETTERS, ESCAPED_UNITS } from "./json-writer.ts";
import { skipDigits } from "./number-parsing.ts";
import { keysOf } from "./object.ts";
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

  $document(): Value {
    const value = this.$element();
    if (this.$position < this.$text.length) this.$fail();
    return value;
  }

  /** A value, with the space around it. */
  $element(): Value {
    this.$skipSpace();
    const value = this.$bareValue();
    this.$skipSpace();
    return value;
  }

  $bareValue(): Value {
    if (this.$take('"')) return this.$string();
    if (this.$take("{")) return this.$object();
    if (this.$take("[")) return this.$list();
    if (this.$take("true")) return true;
    if (this.$take("false")) return false;
    if (this.$take("null")) return null;
    return this.$number();
  }

  $object(): Value {
    const object = {};
    this.$skipSpace();
    if (this.$take("}")) return object;
    do {
      this.$skipSpace();
      this.$expect('"');
      const key = this.$string();
      this.$skipSpace();
      this.$expect(":");
      $define(object, key, this.$element());
    } while (this.$take(","));
    this.$expect("}");
    return object;
  }

  $list(): Value[] {
    const array: Value[] = [];
    this.$skipSpace();
    if (this.$take("]")) return array;
    do $push(array, this.$element());
    while (this.$take(","));
    this.$expect("]");
    return array;
  }

  $string(): string {
    let result = "";
    for (;;) {
      const start = this.$position;
      while (isPlain(this.$peek())) this.$position++;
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

  $skipSpace(): void {
    while (isSpace(this.$peek())) this.$position++;
  }

  /** The next code unit, or -1 at the end. */
  $peek(): number {
    return this.$position < this.$text.length ? $charCodeAt(this.$text, this.$position) : -1;
  }

  $take(token: string): boolean {
    const found = matchesAt(this.$text, token, this.$position);
    if (found) this.$position += token.length;
    return found;
  }

  $expect(token: string): void {
    if (!this.$take(token)) this.$fail();
  }

  $fail(): never {
    if (this.$peek() < 0) throw new SyntaxError("Unexpected end of JSON input");
    throw new SyntaxError(`Unexpected token '${this.$text[this.$position]}' in JSON at position ${this.$position}`);
  }
}

function isSpace(unit: number): boolean {
  return unit === 0x20 || unit === 0x0a || unit === 0x0d || unit === 0x09;
}

/** Whether it stands for itself in a string. */
function isPlain(unit: number): boolean {
  return unit >= 0x20 && unit !== 0x22 && unit !== 0x5c;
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
  if ($isArray(value)) {
    for (let i = 0, length = value.length; i < length; i++) revive(value, `${i}`, reviver);
  } else if (isObject(value)) {
    const keys = keysOf(value);
    for (let i = 0; i < keys.length; i++) revive(value, keys[i], reviver);
  }
  return $apply(reviver, holder, [key, value, context]);
}

function revive(holder: Value, key: string, reviver: Callback): void {
  const value = revived(holder, key, reviver);
  if ($isFrozen(holder)) return;
  if (value === undefined) delete holder[key];
  else $define(holder, key, value);
}
