// Async generators, and the class of their functions.

import { isNullish, isObject } from "./arguments.ts";
import { asyncDelegateOf, AsyncIterator } from "./async-iterator.ts";
import { Waiter } from "./async.ts";
import {
  type Body,
  DELEGATING,
  FINISHED,
  FORWARDING,
  NEXT,
  RETURN,
  run,
  THROW,
  UNSTARTED,
  YIELDING,
} from "./coroutine.ts";
import { TypeError } from "./error.ts";
import { Job } from "./event-loop.ts";
import { Function, refuseCode } from "./function.ts";
import { inheriting } from "./generator.ts";
import { requireStep } from "./iterator.ts";
import { $rejected, awaitValue, pendingPromise, type Promise } from "./promise.ts";

export class AsyncGeneratorFunction extends Function {
  $$prototype: Value = AsyncGenerator.prototype;
  $$$toStringTag = "AsyncGeneratorFunction";

  constructor(_source: Value) {
    super();
  }

  static $call(_source: Value): never {
    return refuseCode("AsyncGeneratorFunction()");
  }
}

export class AsyncGenerator extends AsyncIterator {
  $$constructor: Value = AsyncGeneratorFunction.prototype;
  $$$toStringTag = "AsyncGenerator";
  declare $server: Server;

  constructor(body: Body) {
    super();
    this.$server = new Server(body);
  }

  next(value: Value): Promise {
    return request(this, NEXT, value);
  }

  return(value: Value): Promise {
    return request(this, RETURN, value);
  }

  throw(error: Value): Promise {
    return request(this, THROW, error);
  }
}

export function $startAsyncGenerator(body: Body, definition: Value): AsyncGenerator {
  return inheriting(new AsyncGenerator(body), definition);
}

interface Request {
  resumption: number;
  sent: Value;
  promise: Promise;
}

function request(receiver: Value, resumption: number, sent: Value): Promise {
  // In compiled code the `prototype` of a generator function is an instance too.
  if (!(receiver instanceof AsyncGenerator) || !("$server" in receiver)) {
    return $rejected(new TypeError("the receiver is not an async generator"));
  }
  const server = receiver.$server;
  const promise = pendingPromise();
  $push(server.$requests, { resumption, sent, promise });
  server.$serve();
  return promise;
}

/** Calls back with `NEXT` and a value, or with `THROW` and a reason. */
class Continuation extends Job {
  declare $callback: Callback;

  constructor(callback: Callback) {
    super();
    this.$callback = callback;
  }

  $run(): void {
    this.$callback(this.$isRejected ? THROW : NEXT, this.$settlement);
  }
}

function afterAwait(value: Value, callback: (outcome: number, value: Value) => void): void {
  try {
    awaitValue(value, new Continuation(callback));
  } catch (error) {
    callback(THROW, error);
  }
}

/** Answers the requests to one generator in turn. */
class Server extends Waiter {
  $requests: Request[] = [];
  /** The first request is under way. */
  $isBusy = false;
  /** `$serve` is in its loop, and will come to the next request. */
  $isServing = false;
  declare $body: Body;

  constructor(body: Body) {
    super();
    this.$body = body;
  }

  $serve(): void {
    if (this.$isServing) return;
    this.$isServing = true;
    while (!this.$isBusy && this.$requests.length > 0) {
      this.$isBusy = true;
      this.$begin(this.$requests[0].resumption, this.$requests[0].sent);
    }
    this.$isServing = false;
  }

  $begin(resumption: number, sent: Value): void {
    const body = this.$body;
    if (body.$pause === UNSTARTED && resumption !== NEXT) body.$pause = FINISHED;
    if (resumption === RETURN)
      afterAwait(sent, (outcome, value) => this.$resume(outcome === THROW ? THROW : RETURN, value));
    else this.$resume(resumption, sent);
  }

  $resume(resumption: number, sent: Value): void {
    if (this.$body.$pause === FINISHED) this.$answer(resumption, resumption === NEXT ? undefined : sent, true);
    else if (this.$body.$pause === FORWARDING) this.$forward(resumption, sent);
    else this.$goOn(resumption, sent);
  }

  $answer(outcome: number, value: Value, done: boolean): void {
    const { promise } = $shift(this.$requests);
    if (outcome === THROW) promise.$reject(value);
    else promise.$resolve({ value, done });
    this.$isBusy = false;
    this.$serve();
  }

  $goOn(resumption: number, sent: Value): void {
    const body = this.$body;
    let result: Value;
    try {
      result = run(body, resumption, sent);
    } catch (error) {
      return this.$answer(THROW, error, true);
    }
    if (body.$pause === FINISHED) this.$answer(NEXT, result, true);
    else if (body.$pause === DELEGATING) this.$delegate();
    else if (body.$pause !== YIELDING) this.$wait(body.$pause, body.$value);
    else
      afterAwait(body.$value, (outcome, value) =>
        outcome === THROW ? this.$goOn(THROW, value) : this.$answer(NEXT, value, false),
      );
  }

  $delegate(): void {
    try {
      this.$body.$value = asyncDelegateOf(this.$body.$value);
    } catch (error) {
      return this.$goOn(THROW, error);
    }
    this.$body.$pause = FORWARDING;
    this.$forward(NEXT, undefined);
  }

  /** Hands a resumption to the operand of `yield*`. */
  $forward(resumption: number, sent: Value): void {
    const delegate = this.$body.$value;
    let method: Value;
    let step: Value;
    try {
      method = delegate.$method(resumption);
      if (!isNullish(method)) step = $apply(method, delegate.$iterator, [sent]);
    } catch (error) {
      return this.$goOn(THROW, error);
    }
    if (!isNullish(method))
      afterAwait(step, (outcome, value) =>
        this.$passOn(outcome === THROW ? THROW : resumption === RETURN ? RETURN : NEXT, value),
      );
    else if (resumption === THROW) this.$refuseThrow(delegate.$iterator);
    else afterAwait(sent, (outcome, value) => this.$goOn(outcome === THROW ? THROW : RETURN, value));
  }

  /** `ending` is how the body goes on if the step is the last. */
  $passOn(ending: number, step: Value): void {
    let done: Value;
    let value: Value;
    try {
      if (ending === THROW) throw step;
      requireStep(step);
      done = step.done;
      value = step.value;
    } catch (error) {
      return this.$goOn(THROW, error);
    }
    if (done) this.$goOn(ending, value);
    else this.$answer(NEXT, value, false);
  }

  $refuseThrow(iterator: Value): void {
    const refuse = (outcome: number, step: Value) => {
      const problem = isObject(step) ? "the iterator has no throw method" : "the iterator's result is not an object";
      this.$goOn(THROW, outcome === THROW ? step : new TypeError(problem));
    };
    let close: Value;
    let step: Value = iterator;
    try {
      close = iterator.return;
      if (!isNullish(close)) step = $apply(close, iterator, []);
    } catch (error) {
      return refuse(THROW, error);
    }
    if (isNullish(close)) refuse(NEXT, step);
    else afterAwait(step, refuse);
  }
}
