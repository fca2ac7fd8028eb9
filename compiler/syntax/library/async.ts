// Async functions, and the waiting that they share with async generators and the top level.

import type { AsyncCursor } from "./async-iterator.ts";
import { ABANDONING, AWAITING, type Body, FINISHED, NEXT, run, THROW } from "./coroutine.ts";
import { Job } from "./event-loop.ts";
import { Function, refuseCode } from "./function.ts";
import { awaitValue, pendingPromise, type Promise } from "./promise.ts";

export class AsyncFunction extends Function {
  $$$toStringTag = "AsyncFunction";

  constructor(_source: Value) {
    super();
  }

  static $call(_source: Value): never {
    return refuseCode("AsyncFunction()");
  }
}

/** It waits for one thing at a time, and so is its own job. */
export abstract class Waiter extends Job {
  $purpose = AWAITING;
  /** That of the `for await` which it waits for. */
  $awaitedCursor: AsyncCursor | null = null;

  abstract $goOn(resumption: number, sent: Value): void;

  $wait(pause: number, operand: Value): void {
    this.$purpose = pause;
    try {
      if (pause === AWAITING) return awaitValue(operand, this);
      this.$awaitedCursor = operand;
      if (operand.$ask(pause, this)) return;
    } catch (error) {
      return this.$fail(error);
    }
    this.$goOn(NEXT, undefined);
  }

  $run(): void {
    let answer = this.$settlement;
    if (this.$isRejected) return this.$fail(answer);
    if (this.$purpose !== AWAITING) {
      try {
        answer = this.$awaitedCursor!.$accept(this.$purpose, answer);
      } catch (error) {
        return this.$fail(error);
      }
    }
    this.$goOn(NEXT, answer);
  }

  $fail(error: Value): void {
    this.$goOn(this.$purpose === ABANDONING ? NEXT : THROW, error);
  }
}

class AsyncCall extends Waiter {
  $promise = pendingPromise();
  declare $body: Body;

  constructor(body: Body) {
    super();
    this.$body = body;
  }

  $goOn(resumption: number, sent: Value): void {
    const body = this.$body;
    let result: Value;
    try {
      result = run(body, resumption, sent);
    } catch (error) {
      return this.$promise.$reject(error);
    }
    if (body.$pause === FINISHED) this.$promise.$resolve(result);
    else this.$wait(body.$pause, body.$value);
  }
}

export function $startAsync(body: Body): Promise {
  const call = new AsyncCall(body);
  call.$goOn(NEXT, undefined);
  return call.$promise;
}
