// The iterators of arrays and strings, and what all iterators share.
//
// Each is its own cursor. `$value` is a getter, so that a value or an entry is made where it is used and never
// passes through a field.

import { isNullish, isObject, lengthOf, requireFunction, requireObject, throwTypeError } from "./arguments.ts";
import * as helpers from "./iterator-helpers.ts";
import { hasOwn } from "./keys.ts";
import { codePointAt, fromCodePoint, unitCount } from "./text.ts";
import { isEmulated, validLength } from "./typed-steps.ts";

/** Only for a program without symbols. */
export function isIterable(value: Value): boolean {
  return $isArray(value) || (!isNullish(value) && value.$cursor !== undefined);
}

/** Looks up the value's iterator method once, and gives an iterable that calls it; `undefined` if it has none. */
export function iterableOf(value: Value): Value {
  const method = value[Symbol.iterator];
  if (isNullish(method)) return undefined;
  requireFunction(method);
  return { [Symbol.iterator]: () => $apply(method, value, []) };
}

/** The cursor over what an iterator method returned. */
export function protocolCursor(iterator: Value, closes: boolean): Cursor {
  requireObject(iterator);
  if (iterator instanceof Iterator && iterator.$step !== undefined) {
    if (!$reflects()) return iterator.$cursor(closes);
    if ($isOriginal(iterator, "next") && $isOriginal(iterator, "return")) return iterator;
  }
  if (!closes) refuseReturn(iterator);
  return new ProtocolCursor(iterator);
}

function refuseReturn(iterator: Value): void {
  if (iterator.return !== undefined) $unsupported("an iterator's `return` under a computed key");
}

export interface Cursor {
  readonly $value: Value;
  $step(skipsValue?: boolean): boolean;
  $close(isThrowing: boolean): void;
}

export interface Step {
  value: Value;
  done: boolean;
}

/** What `next` returns. Each kind of iterator has a `next` of its own, which refuses the other kinds. */
export function nextStep(iterator: Iterator, isOfKind: boolean): Step {
  if (!isOfKind) throwTypeError("the receiver is not an iterator of this kind");
  const done = !iterator.$step();
  return { value: done ? undefined : iterator.$value, done };
}

export abstract class Iterator {
  abstract $step(): boolean;
  abstract get $value(): Value;

  constructor() {
    if ($reflects() && new.target === Iterator) throwTypeError("Iterator is abstract");
  }

  $isIteratorPrototype(): void {}

  static from(items: Value): Value {
    return helpers.from(items);
  }

  map(mapper: Value): Value {
    return new helpers.Mapping(this, mapper);
  }

  filter(test: Value): Value {
    return new helpers.Filtering(this, test);
  }

  flatMap(mapper: Value): Value {
    return new helpers.Flattening(this, mapper);
  }

  take(limit: Value): Value {
    return new helpers.Taking(this, helpers.countFor(this, limit));
  }

  drop(limit: Value): Value {
    return new helpers.Dropping(this, helpers.countFor(this, limit));
  }

  reduce(combine: Value, ...initial: Value[]): Value {
    return helpers.reduce(this, combine, initial.length > 0, initial.length > 0 ? initial[0] : undefined);
  }

  toArray(): Value {
    return helpers.toArray(this);
  }

  forEach(visit: Value): Value {
    return helpers.forEach(this, visit);
  }

  some(test: Value): Value {
    return helpers.some(this, test);
  }

  every(test: Value): Value {
    return helpers.every(this, test);
  }

  find(test: Value): Value {
    return helpers.find(this, test);
  }

  [Symbol.iterator](): this {
    return this;
  }

  get [Symbol.toStringTag](): string {
    return "Iterator";
  }
  set [Symbol.toStringTag](tag: string) {
    requireObject(this);
    if (this === Iterator.prototype) throwTypeError("the tag of Iterator.prototype cannot be assigned");
    if (hasOwn(this, Symbol.toStringTag)) this[Symbol.toStringTag] = tag;
    else $define(this, Symbol.toStringTag, tag);
  }

  /** The program has seen this iterator, and so may have given it methods. */
  $cursor(this: Value, _closes: boolean): Cursor {
    if (!$definesReturn()) refuseReturn(this);
    return $definesReturn() || $hasOwn(this, "next") ? new ProtocolCursor(this) : this;
  }

  $close(_isThrowing: boolean): void {}
}

/** The same for a built-in iterator that has a `return`. */
export function closableCursor(iterator: Iterator, closes: boolean): Cursor {
  if (!closes) $unsupported("iterating an iterator helper that the program's text does not show");
  return $definesReturn() || $hasOwn(iterator, "next") ? new ProtocolCursor(iterator) : iterator;
}

/** Follows ECMAScript's iterator protocol to the letter. */
class ProtocolCursor {
  declare $iterator: Value;
  declare $next: Value;
  /** Whether `next` is that of a built-in iterator, which would only wrap what `$step` gives. */
  declare $stepsItself: boolean;
  $value: Value = undefined;
  /** Also once a step has thrown. */
  $done = false;

  constructor(iterator: Value) {
    this.$iterator = iterator;
    this.$next = iterator.next;
    this.$stepsItself = iterator instanceof Iterator && $isPristine(iterator) && iterator.$step !== undefined;
  }

  $step(skipsValue?: boolean): boolean {
    if (this.$done) return false;
    this.$done = true;
    if (this.$stepsItself) {
      if (!advanced(this.$iterator)) return false;
      this.$value = this.$iterator.$value;
      this.$done = false;
      return true;
    }
    const step = $apply(this.$next, this.$iterator, []);
    requireStep(step);
    if (step.done) return false;
    if (!skipsValue) this.$value = step.value;
    this.$done = false;
    return true;
  }

  $close(isThrowing: boolean): void {
    if (this.$done) return;
    this.$done = true;
    closeIterator(this.$iterator, isThrowing);
  }
}

/** Where any iterator may come, one copy of the tests for their kinds serves all loops. */
function advanced(iterator: Value): boolean {
  return iterator.$step();
}

/** Stands in for the iterator of an array that was pristine when the loop began. */
export class ArrayCursor {
  declare $array: Value[];
  $index = 0;
  $value: Value = undefined;
  /** Also once a step has thrown. */
  $done = false;

  constructor(array: Value[]) {
    this.$array = array;
  }

  $step(): boolean {
    if (this.$done) return false;
    this.$done = true;
    if (this.$index >= this.$array.length) return false;
    this.$value = this.$array[this.$index++];
    this.$done = false;
    return true;
  }

  $close(isThrowing: boolean): void {
    if (this.$done || $isPristine(ArrayIterator.prototype)) return;
    this.$done = true;
    const iterator = new ArrayValues(this.$array);
    iterator.$index = this.$index - 1;
    closeIterator(iterator, isThrowing);
  }
}

/** An exception in flight wins over one from closing. */
export function closeIterator(iterator: Value, isThrowing: boolean): void {
  try {
    const close = iterator.return;
    if (!isNullish(close)) requireStep($apply(close, iterator, []));
  } catch (error) {
    if (!isThrowing) throw error;
  }
}

export function requireStep(step: Value): void {
  if (!isObject(step)) throwTypeError("the iterator's result is not an object");
}

export class StringIterator extends Iterator {
  $$$toStringTag = "String Iterator";
  declare $text: string;
  $end = 0;
  $point = 0;

  constructor(text: string) {
    super();
    this.$text = text;
  }

  next(): Step {
    return nextStep(this, this instanceof StringIterator);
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

export abstract class ArrayIterator extends Iterator {
  $$$toStringTag = "Array Iterator";
  declare $array: Value[];
  $index = -1;
  $done = false;

  constructor(array: Value) {
    super();
    this.$array = array;
  }

  next(): Step {
    return nextStep(this, this instanceof ArrayIterator);
  }

  get $tag(): string {
    return "Array Iterator";
  }

  $step(): boolean {
    if ($hasBuffers() && !this.$done && isEmulated(this.$array)) validLength(this.$array);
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
