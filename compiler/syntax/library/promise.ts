// `Promise`.

import { isObject, requireConstructor, requireFunction, requireObject, throwTypeError } from "./arguments.ts";
import { speciesOf } from "./array-steps.ts";
import { TypeError } from "./error.ts";
import { $enqueue, Job, noteRejection } from "./event-loop.ts";
import * as combinators from "./promise-combinators.ts";

// `console.log` knows these numbers too.
const PENDING = 0;
const FULFILLED = 1;
const REJECTED = 2;

export class Promise {
  $$$toStringTag = "Promise";
  $outcome = PENDING;
  $result: Value = undefined;
  /** The latest of the jobs that wait for it. */
  $waiting: Job | null = null;
  $isHandled = false;

  constructor(executor: Value) {
    if (executor === settledByLibrary) return;
    if (!$reflects() && new.target !== Promise)
      $unsupported("a subclass of Promise that the program's text does not show");
    requireFunction(executor);
    execute(this, executor, undefined);
  }

  static get [Symbol.species](): Value {
    return this;
  }

  static all(items: Value): Value {
    return combinators.all(this, items);
  }

  static allSettled(items: Value): Value {
    return combinators.allSettled(this, items);
  }

  static any(items: Value): Value {
    return combinators.any(this, items);
  }

  static race(items: Value): Value {
    return combinators.race(this, items);
  }

  static $refuseEarly(values: Value[]): void {
    requireFunction(values[0]);
  }

  static resolve(value: Value): Value {
    requireObject(this);
    return promiseOf(this, value);
  }

  static reject(reason: Value): Value {
    const settler = settlerOf(this);
    settler.$reject(reason);
    return settler.$promise;
  }

  static withResolvers(): Value {
    const capability = new Capability(this);
    return { promise: capability.$promise, resolve: capability.$resolver, reject: capability.$rejecter };
  }

  static try(callback: Value, ...values: Value[]): Value {
    const settler = settlerOf(this);
    settleBy(settler, callback, values);
    return settler.$promise;
  }

  then(onFulfilled: Value, onRejected: Value): Value {
    if (!(this instanceof Promise)) throwTypeError("the receiver is not a promise");
    const derived = $reflects() ? settlerOf(speciesOf(this) ?? Promise) : pendingPromise();
    subscribe(this, new Reaction(derived, onFulfilled, onRejected));
    return derived.$promise;
  }

  catch(onRejected: Value): Value {
    return this.then(undefined, onRejected);
  }

  finally(callback: Value): Value {
    requireObject(this);
    const kind = $reflects() ? (speciesOf(this) ?? Promise) : Promise;
    if (typeof callback !== "function") return this.then(callback, callback);
    return this.then(
      (value: Value) => promiseOf(kind, callback()).then(() => value),
      (reason: Value) =>
        promiseOf(kind, callback()).then(() => {
          throw reason;
        }),
    );
  }

  // A promise that the library has made is its own settler.

  get $promise(): Promise {
    return this;
  }

  $resolve(value: Value): void {
    if (!isObject(value)) return settle(this, FULFILLED, value);
    let then: Value;
    try {
      if (value === this) throw new TypeError("a promise cannot wait for itself");
      then = value.then;
    } catch (error) {
      return this.$reject(error);
    }
    if (typeof then === "function") $enqueue(new Adoption(this, value, then));
    else settle(this, FULFILLED, value);
  }

  $reject(reason: Value): void {
    if (!this.$isHandled) noteRejection(this);
    settle(this, REJECTED, reason);
  }
}

/** It is called once. */
export interface Settler {
  readonly $promise: Value;
  $resolve(value: Value): void;
  $reject(reason: Value): void;
}

/** ECMAScript's PromiseCapability. */
export class Capability {
  $resolver: Value = undefined;
  $rejecter: Value = undefined;
  $promise: Value = undefined;

  constructor(kind: Value) {
    requireConstructor(kind);
    this.$promise = new kind((resolve: Value, reject: Value) => {
      if (this.$resolver !== undefined || this.$rejecter !== undefined) throwTypeError("the executor has been called");
      this.$resolver = resolve;
      this.$rejecter = reject;
    });
    requireFunction(this.$resolver);
    requireFunction(this.$rejecter);
  }

  $resolve(value: Value): Value {
    return $apply(this.$resolver, undefined, [value]);
  }

  $reject(reason: Value): Value {
    return $apply(this.$rejecter, undefined, [reason]);
  }
}

function settledByLibrary(): void {}

export function pendingPromise(): Promise {
  return new Promise(settledByLibrary);
}

export function $rejected(reason: Value): Promise {
  const promise = pendingPromise();
  promise.$reject(reason);
  return promise;
}

function settlerOf(kind: Value): Settler {
  return kind === Promise ? pendingPromise() : new Capability(kind);
}

/** ECMAScript's PromiseResolve. */
export function promiseOf(kind: Value, value: Value): Value {
  if (value instanceof Promise && ($reflects() ? (value as Value).constructor : Promise) === kind) return value;
  const settler = settlerOf(kind);
  settler.$resolve(value);
  return settler.$promise;
}

/** Calls an executor or a `then` with a pair of functions, of which only the first call counts. */
function execute(promise: Promise, executor: Callback, receiver: Value): void {
  let isResolved = false;
  try {
    $apply(executor, receiver, [
      (value: Value) => {
        if (isResolved) return;
        isResolved = true;
        promise.$resolve(value);
      },
      (reason: Value) => {
        if (isResolved) return;
        isResolved = true;
        promise.$reject(reason);
      },
    ]);
  } catch (error) {
    if (isResolved) return;
    isResolved = true;
    promise.$reject(error);
  }
}

function settleBy(settler: Settler, callback: Value, values: Value[]): void {
  let result: Value;
  try {
    result = $apply(callback, undefined, values);
  } catch (error) {
    return settler.$reject(error);
  }
  settler.$resolve(result);
}

function settle(promise: Promise, outcome: number, result: Value): void {
  promise.$outcome = outcome;
  promise.$result = result;
  let earliest: Job | null = null;
  for (let job = promise.$waiting; job !== null;) {
    const before: Job | null = job.$nextJob;
    job.$nextJob = earliest;
    earliest = job;
    job = before;
  }
  promise.$waiting = null;
  for (let job: Job | null = earliest; job !== null;) {
    const after: Job | null = job.$nextJob;
    wake(job, outcome === REJECTED, result);
    job = after;
  }
}

function wake(job: Job, isRejected: boolean, settlement: Value): void {
  job.$isRejected = isRejected;
  job.$settlement = settlement;
  $enqueue(job);
}

function subscribe(promise: Promise, job: Job): void {
  promise.$isHandled = true;
  if (promise.$outcome !== PENDING) return wake(job, promise.$outcome === REJECTED, promise.$result);
  job.$nextJob = promise.$waiting;
  promise.$waiting = job;
}

/** `then`, where no program can step in. */
export function whenSettled(promise: Promise, onFulfilled: Callback, onRejected: Callback): void {
  subscribe(promise, new Reaction(pendingPromise(), onFulfilled, onRejected));
}

/** Runs the job when `await value` would go on. A primitive needs no promise for that. */
export function awaitValue(value: Value, job: Job): void {
  if (isObject(value)) subscribe(promiseOf(Promise, value), job);
  else wake(job, false, value);
}

class Reaction extends Job {
  declare $derived: Settler;
  declare $onFulfilled: Value;
  declare $onRejected: Value;

  constructor(derived: Settler, onFulfilled: Value, onRejected: Value) {
    super();
    this.$derived = derived;
    this.$onFulfilled = onFulfilled;
    this.$onRejected = onRejected;
  }

  $run(): void {
    const handler = this.$isRejected ? this.$onRejected : this.$onFulfilled;
    let result = this.$settlement;
    try {
      if (typeof handler === "function") result = handler(result);
      else if (this.$isRejected) throw result;
    } catch (error) {
      return this.$derived.$reject(error);
    }
    this.$derived.$resolve(result);
  }
}

/** Makes a promise follow a thenable. */
class Adoption extends Job {
  declare $follower: Promise;
  declare $then: Callback;

  constructor(follower: Promise, thenable: Value, then: Callback) {
    super();
    this.$follower = follower;
    this.$then = then;
    this.$settlement = thenable;
  }

  $run(): void {
    execute(this.$follower, this.$then, this.$settlement);
  }
}
