// Generators, and the class of their functions.

import { isNullish, isObject, requireObject, throwTypeError } from "./arguments.ts";
import {
  type Body,
  DELEGATING,
  FINISHED,
  FORWARDING,
  NEXT,
  RETURN,
  run,
  RUNNING,
  THROW,
  UNSTARTED,
  YIELDING,
} from "./coroutine.ts";
import { Function, refuseCode } from "./function.ts";
import { closableCursor, closeIterator, type Cursor, Iterator, requireStep, type Step } from "./iterator.ts";

export class GeneratorFunction extends Function {
  $$prototype: Value = Generator.prototype;
  $$$toStringTag = "GeneratorFunction";

  constructor(_source: Value) {
    super();
  }

  static $call(_source: Value): never {
    return refuseCode("GeneratorFunction()");
  }
}

export class Generator extends Iterator {
  $$constructor: Value = GeneratorFunction.prototype;
  $$$toStringTag = "Generator";
  declare $body: Body;
  /** The value that a `yield*` has passed on. */
  declare $passed: Value;

  constructor(body: Body) {
    super();
    this.$body = body;
  }

  next(value: Value): Step {
    return resume(bodyOf(this), NEXT, value);
  }

  return(value: Value): Step {
    return resume(bodyOf(this), RETURN, value);
  }

  throw(error: Value): Step {
    return resume(bodyOf(this), THROW, error);
  }

  $cursor(closes: boolean): Cursor {
    return closableCursor(this, closes);
  }

  $step(): boolean {
    const body = this.$body;
    if (body.$pause <= YIELDING) run(body, NEXT, undefined);
    else if (body.$pause === RUNNING) throwTypeError("the generator is already running");
    const pause = body.$pause;
    if (pause < DELEGATING) return pause === YIELDING;
    const step = resume(body, NEXT, undefined);
    if (step.done) return false;
    this.$passed = step.value;
    return true;
  }

  get $value(): Value {
    return this.$body.$pause < DELEGATING ? this.$body.$value : this.$passed;
  }

  $close(isThrowing: boolean): void {
    if (this.$body.$pause !== FINISHED) closeIterator(this, isThrowing);
  }
}

export function $startGenerator(body: Body, definition: Value): Generator {
  return inheriting(new Generator(body), definition);
}

/** Only in a program that reflects does a generator's function have a `prototype`. */
export function inheriting<T extends object>(generator: T, definition: Value): T {
  if ($reflects() && isObject(definition.prototype)) $setPrototype(generator, definition.prototype);
  return generator;
}

function bodyOf(receiver: Value): Body {
  if (!(receiver instanceof Generator)) throwTypeError("the receiver is not a generator");
  if (receiver.$body.$pause === RUNNING) throwTypeError("the generator is already running");
  return receiver.$body;
}

function resume(body: Body, resumption: number, sent: Value): Step {
  const pause = body.$pause;
  if (pause >= DELEGATING) return forward(body, resumption, sent);
  if (pause === FINISHED || (pause === UNSTARTED && resumption !== NEXT)) {
    body.$pause = FINISHED;
    if (resumption === THROW) throw sent;
    return { value: resumption === RETURN ? sent : undefined, done: true };
  }
  const result = run(body, resumption, sent);
  return body.$pause >= DELEGATING ? forward(body, NEXT, undefined) : stepOf(body, result);
}

function stepOf(body: Body, result: Value): Step {
  const done = body.$pause === FINISHED;
  return { value: done ? result : body.$value, done };
}

/** What `yield*` talks to. */
export class Delegate {
  declare $iterator: Value;
  declare $next: Value;

  constructor(iterator: Value) {
    requireObject(iterator);
    this.$iterator = iterator;
    this.$next = iterator.next;
  }

  $method(resumption: number): Value {
    return methodOf(this, resumption);
  }
}

export function methodOf(delegate: Delegate, resumption: number): Value {
  if (resumption === NEXT) return delegate.$next ?? throwTypeError("the iterator has no next method");
  return resumption === THROW ? delegate.$iterator.throw : delegate.$iterator.return;
}

/** Hands a resumption to the operand of `yield*`. Once that has ended, the body goes on. */
function forward(body: Body, resumption: number, sent: Value): Step {
  for (;;) {
    const isNew = body.$pause === DELEGATING;
    body.$pause = RUNNING;
    try {
      if (isNew) body.$value = new Delegate($apply(body.$value[Symbol.iterator], body.$value, []));
      const method = body.$value.$method(resumption);
      if (!isNullish(method)) {
        const step = $apply(method, body.$value.$iterator, [sent]);
        requireStep(step);
        if (!step.done) {
          body.$pause = FORWARDING;
          return step;
        }
        sent = step.value;
        if (resumption === THROW) resumption = NEXT;
      } else if (resumption === THROW) {
        closeIterator(body.$value.$iterator, false);
        throwTypeError("the iterator has no throw method");
      }
    } catch (error) {
      resumption = THROW;
      sent = error;
    }
    const result = run(body, resumption, sent);
    if (body.$pause !== DELEGATING) return stepOf(body, result);
    resumption = NEXT;
    sent = undefined;
  }
}
