// Async iteration: the cursor of `for await`, and an ordinary iterator in the place of an async one.

import { isNullish, throwTypeError } from "./arguments.ts";
import { NEXT, RETURN, STEPPING, THROW } from "./coroutine.ts";
import { Job } from "./event-loop.ts";
import { Delegate, methodOf } from "./generator.ts";
import { closeIterator, requireStep } from "./iterator.ts";
import { awaitValue, pendingPromise } from "./promise.ts";

export class AsyncIterator {
  [Symbol.asyncIterator](): this {
    return this;
  }
}

/** ECMAScript's GetIterator, of the async kind. */
export function asyncDelegateOf(iterable: Value): Delegate {
  const method = iterable[Symbol.asyncIterator];
  if (!isNullish(method)) return new Delegate($apply(method, iterable, []));
  return new AsyncFromSync($apply(iterable[Symbol.iterator], iterable, []));
}

export function $asyncCursorOf(iterable: Value): AsyncCursor {
  return new AsyncCursor(asyncDelegateOf(iterable));
}

export class AsyncCursor {
  declare $delegate: Delegate;
  $value: Value = undefined;
  /** Also once a step has thrown. */
  $done = false;

  constructor(delegate: Delegate) {
    this.$delegate = delegate;
  }

  /** Begins to step or to close. Says whether the job has to wait for an answer. */
  $ask(pause: number, job: Job): boolean {
    if (this.$done) return false;
    this.$done = true;
    const method = this.$delegate.$method(pause === STEPPING ? NEXT : RETURN);
    if (!isNullish(method)) awaitValue($apply(method, this.$delegate.$iterator, []), job);
    return !isNullish(method);
  }

  /** Says whether the answer has a value. */
  $accept(pause: number, step: Value): boolean {
    requireStep(step);
    if (pause !== STEPPING || step.done) return false;
    this.$value = step.value;
    this.$done = false;
    return true;
  }
}

/** It has all three methods, whatever the ordinary iterator lacks. */
class AsyncFromSync extends Delegate {
  $method(resumption: number): Callback {
    return (...values) => new Unwrapping(this, resumption, values).$promise;
  }
}

/** One call of an ordinary iterator, and the wait for the value that it gives. */
class Unwrapping extends Job {
  $promise = pendingPromise();
  $done = false;
  /** The iterator, if a failure is to close it. In V8 that goes for a failed step too, not only for a rejected value. */
  $open: Value = undefined;

  constructor(delegate: Delegate, resumption: number, values: Value[]) {
    super();
    try {
      const method = methodOf(delegate, resumption);
      if (isNullish(method)) {
        if (resumption === THROW) refuseThrow(delegate.$iterator);
        this.$promise.$resolve({ value: values.length > 0 ? values[0] : undefined, done: true });
        return;
      }
      if (resumption !== RETURN) this.$open = delegate.$iterator;
      const step = $apply(method, delegate.$iterator, values);
      requireStep(step);
      this.$done = !!step.done;
      const value = step.value;
      if (this.$done) this.$open = undefined;
      awaitValue(value, this);
    } catch (error) {
      this.$fail(error);
    }
  }

  $run(): void {
    if (this.$isRejected) this.$fail(this.$settlement);
    else this.$promise.$resolve({ value: this.$settlement, done: this.$done });
  }

  $fail(error: Value): void {
    if (this.$open !== undefined) closeIterator(this.$open, true);
    this.$promise.$reject(error);
  }
}

function refuseThrow(iterator: Value): never {
  closeIterator(iterator, false);
  return throwTypeError("the iterator has no throw method");
}
