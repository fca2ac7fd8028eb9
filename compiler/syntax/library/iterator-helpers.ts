// The methods of `Iterator.prototype`, and `Iterator.from`. A lazy one gives a cursor over a cursor, so that a chain of
// them inlines into one loop.

import { isNullish, isObject, requireObject, throwTypeError, toInteger } from "./arguments.ts";
import { RangeError } from "./error.ts";
import { hasInstance } from "./function.ts";
import { closableCursor, closeIterator, type Cursor, Iterator, protocolCursor, type Step } from "./iterator.ts";

const READY = 0;
const RUNNING = 1;
const FINISHED = 2;

abstract class IteratorHelper extends Iterator {
  $$$toStringTag = "Iterator Helper";
  declare $source: Cursor;
  $state = READY;

  /** A step, without the checks. */
  abstract $advance(): boolean;

  constructor(iterator: Value) {
    super();
    this.$source = protocolCursor(iterator, true);
  }

  next(): Step {
    requireHelper(this);
    const done = !this.$step();
    return { value: done ? undefined : this.$value, done };
  }

  return(): Step {
    requireHelper(this);
    this.$close(false);
    return { value: undefined, done: true };
  }

  $cursor(closes: boolean): Cursor {
    return closableCursor(this, closes);
  }

  $step(): boolean {
    if (!this.$begin()) return false;
    let hasMore = false;
    try {
      hasMore = this.$advance();
    } catch (error) {
      this.$leave(true);
      throw error;
    } finally {
      this.$state = hasMore ? READY : FINISHED;
    }
    return hasMore;
  }

  $close(isThrowing: boolean): void {
    if ((isThrowing && this.$state === RUNNING) || !this.$begin()) return;
    try {
      this.$leave(isThrowing);
    } finally {
      this.$state = FINISHED;
    }
  }

  $begin(): boolean {
    if (this.$state === RUNNING) throwTypeError("the iterator helper is already running");
    if (this.$state === FINISHED) return false;
    this.$state = RUNNING;
    return true;
  }

  /** A cursor that has ended, or has thrown, takes no notice. */
  $leave(isThrowing: boolean): void {
    this.$source.$close(isThrowing);
  }
}

function requireHelper(receiver: Value): void {
  if (!(receiver instanceof IteratorHelper)) throwTypeError("the receiver is not an iterator helper");
}

abstract class CallingHelper extends IteratorHelper {
  declare $callback: Callback;
  $index = 0;

  constructor(iterator: Value, callback: Value) {
    super(checked(iterator, callback));
    this.$callback = callback;
  }

  $callWith(value: Value): Value {
    return $apply(this.$callback, undefined, [value, this.$index++]);
  }
}

export class Mapping extends CallingHelper {
  declare $current: Value;

  $advance(): boolean {
    if (!this.$source.$step()) return false;
    this.$current = this.$callWith(this.$source.$value);
    return true;
  }

  get $value(): Value {
    return this.$current;
  }
}

export class Filtering extends CallingHelper {
  declare $current: Value;

  $advance(): boolean {
    while (this.$source.$step()) {
      const value = this.$source.$value;
      if (!this.$callWith(value)) continue;
      this.$current = value;
      return true;
    }
    return false;
  }

  get $value(): Value {
    return this.$current;
  }
}

export class Flattening extends CallingHelper {
  $inner: Cursor | null = null;

  $advance(): boolean {
    while (this.$inner === null || !this.$inner.$step()) {
      this.$inner = null;
      if (!this.$source.$step()) return false;
      const items = this.$callWith(this.$source.$value);
      requireObject(items);
      this.$inner = protocolCursor(iteratorOf(items), true);
    }
    return true;
  }

  get $value(): Value {
    return this.$inner!.$value;
  }

  $leave(isThrowing: boolean): void {
    try {
      this.$inner?.$close(isThrowing);
    } catch (error) {
      this.$source.$close(true);
      throw error;
    }
    this.$source.$close(isThrowing);
  }
}

abstract class CountingHelper extends IteratorHelper {
  declare $remaining: number;

  constructor(iterator: Value, count: number) {
    super(iterator);
    this.$remaining = count;
  }

  get $value(): Value {
    return this.$source.$value;
  }
}

export class Taking extends CountingHelper {
  $advance(): boolean {
    if (this.$remaining-- > 0) return this.$source.$step();
    this.$source.$close(false);
    return false;
  }
}

export class Dropping extends CountingHelper {
  $advance(): boolean {
    for (; this.$remaining > 0; this.$remaining--) {
      if (!this.$source.$step(true)) return false;
      // A built-in iterator reads its array only now, which a getter can tell.
      if ($reflects()) void this.$source.$value;
    }
    return this.$source.$step();
  }
}

function checked(iterator: Value, callback: Value): Value {
  requireObject(iterator);
  if (typeof callback === "function") return iterator;
  closeIterator(iterator, true);
  return throwTypeError("the callback is not a function");
}

export function countFor(iterator: Value, limit: Value): number {
  requireObject(iterator);
  try {
    const number = +limit;
    if (number !== number || toInteger(number) < 0) throw new RangeError(`${number} must be positive`);
    return toInteger(number);
  } catch (error) {
    closeIterator(iterator, true);
    throw error;
  }
}

/** ECMAScript's GetIteratorFlattenable. */
function iteratorOf(items: Value): Value {
  const method = items[Symbol.iterator];
  const iterator = isNullish(method) ? items : $apply(method, items, []);
  requireObject(iterator);
  return iterator;
}

/** Gives `visit` each value and its index, until it says to stop. Says whether it did. */
function stopsAt(iterator: Value, visit: Callback): boolean {
  const cursor = protocolCursor(iterator, true);
  for (let index = 0; cursor.$step(); index++) {
    const value = cursor.$value;
    let stops: Value;
    try {
      stops = visit(value, index);
    } catch (error) {
      cursor.$close(true);
      throw error;
    }
    if (stops) {
      cursor.$close(false);
      return true;
    }
  }
  return false;
}

export function some(iterator: Value, test: Value): boolean {
  return stopsAt(checked(iterator, test), test);
}

export function every(iterator: Value, test: Value): boolean {
  return !stopsAt(checked(iterator, test), (value, index) => !test(value, index));
}

export function forEach(iterator: Value, visit: Value): void {
  stopsAt(checked(iterator, visit), (value, index) => void visit(value, index));
}

export function find(iterator: Value, test: Value): Value {
  let last: Value;
  return stopsAt(checked(iterator, test), (value, index) => test((last = value), index)) ? last : undefined;
}

export function reduce(iterator: Value, combine: Value, hasInitial: boolean, initial: Value): Value {
  let result = initial;
  let hasResult = hasInitial;
  stopsAt(checked(iterator, combine), (value, index) => {
    result = hasResult ? combine(result, value, index) : value;
    hasResult = true;
  });
  return hasResult ? result : throwTypeError("there is nothing to reduce");
}

export function toArray(iterator: Value): Value[] {
  const values: Value[] = [];
  for (const cursor = protocolCursor(iterator, true); cursor.$step();) $push(values, cursor.$value);
  return values;
}

export function from(items: Value): Value {
  if (!isObject(items) && typeof items !== "string") throwTypeError("the value is not iterable");
  const iterator = iteratorOf(items);
  const next = iterator.next;
  return hasInstance(Iterator, iterator) ? iterator : new WrappedIterator(iterator, next);
}

// @ts-expect-error: it is no cursor.
class WrappedIterator extends Iterator {
  declare $iterator: Value;
  declare $next: Value;

  constructor(iterator: Value, next: Value) {
    super();
    this.$iterator = iterator;
    this.$next = next;
  }

  next(): Value {
    requireWrapper(this);
    return $apply(this.$next, this.$iterator, []);
  }

  return(): Value {
    requireWrapper(this);
    const close = this.$iterator.return;
    return isNullish(close) ? { value: undefined, done: true } : $apply(close, this.$iterator, []);
  }
}

function requireWrapper(receiver: Value): void {
  if (!(receiver instanceof WrappedIterator)) throwTypeError("the receiver is not a wrapped iterator");
}
