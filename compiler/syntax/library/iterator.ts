// The iterators of arrays and strings, and what all iterators share.
//
// Each is its own cursor. `$value` is a getter, so that a value or an entry is made where it is used and never
// passes through a field.

import { isNullish, lengthOf, throwTypeError } from "./arguments.ts";
import { codePointAt, fromCodePoint, unitCount } from "./text.ts";

export function isIterable(value: Value): boolean {
  return $isArray(value) || (!isNullish(value) && value.$cursor !== undefined);
}

export function $cursorOf(value: Value): Iterator {
  if (isNullish(value) || value.$cursor === undefined) throwTypeError("the value is not iterable");
  return value.$cursor();
}

export abstract class Iterator {
  abstract $step(): boolean;
  abstract get $value(): Value;

  $cursor(): Iterator {
    return this;
  }

  next(): { value: Value; done: boolean } {
    const done = !this.$step();
    return { value: done ? undefined : this.$value, done };
  }
}

export class StringIterator extends Iterator {
  declare $text: string;
  $end = 0;
  $point = 0;

  constructor(text: string) {
    super();
    this.$text = text;
  }

  get $tag(): string {
    return "String Iterator";
  }

  $step(): boolean {
    if (this.$end >= this.$text.length) return false;
    this.$point = codePointAt(this.$text, this.$end);
    this.$end += unitCount(this.$point);
    return true;
  }

  get $value(): string {
    return fromCodePoint(this.$point);
  }
}

abstract class ArrayIterator extends Iterator {
  declare $array: Value[];
  $index = -1;
  $done = false;

  constructor(array: Value) {
    super();
    this.$array = array;
  }

  get $tag(): string {
    return "Array Iterator";
  }

  $step(): boolean {
    if (!this.$done && this.$index + 1 < lengthOf(this.$array)) {
      this.$index++;
      return true;
    }
    this.$done = true;
    return false;
  }
}

export class ArrayKeys extends ArrayIterator {
  get $value(): number {
    return this.$index;
  }
}

export class ArrayValues extends ArrayIterator {
  get $value(): Value {
    return this.$array[this.$index];
  }
}

export class ArrayEntries extends ArrayIterator {
  get $value(): Value[] {
    return [this.$index, this.$array[this.$index]];
  }
}
