// `Error` and its subclasses.

import { isObject, throwTypeError } from "./arguments.ts";

export class Error {
  static stackTraceLimit = 10;

  $$name = "Error";
  $$message = "";
  declare $frames?: string;

  constructor(message?: Value, options?: Value) {
    if ($hasStacks()) this.$frames = $frames();
    if (message !== undefined) $defineHidden(this, "message", `${message}`);
    if (isObject(options) && "cause" in options) $defineHidden(this, "cause", options.cause);
  }

  static $call(message: Value, options: Value): Error {
    return new Error(message, options);
  }

  static captureStackTrace(target: Value): void {
    if (!isObject(target)) throwTypeError("the target is not an object");
    if (!$hasStacks()) return;
    if (target instanceof Error) target.$frames = $frames();
    else $defineHidden(target, "stack", `${headline(target)}${$framesText($frames())}`);
  }

  static isError(value: Value): boolean {
    return value instanceof Error;
  }

  /** Under Node each error has its own. One that an operator has raised shows the calls of the last throw. */
  get stack(): string | undefined {
    if (!((this as Value) instanceof Error)) return undefined;
    const stack = `${headline(this)}${$framesText(this.$frames)}`;
    if ($isExtensible(this)) $defineHidden(this, "stack", stack);
    return stack;
  }
  set stack(stack: Value) {
    if ((this as Value) instanceof Error) $defineHidden(this, "stack", stack);
    else $define(this, "stack", stack);
  }

  toString(this: Value): string {
    return isObject(this) ? headline(this) : throwTypeError("the receiver is not an object");
  }
}

function headline(error: Value): string {
  const givenName = error.name;
  const name = givenName === undefined ? "Error" : `${givenName}`;
  const givenMessage = error.message;
  const message = givenMessage === undefined ? "" : `${givenMessage}`;
  return name === "" || message === "" ? name + message : `${name}: ${message}`;
}

/** An error with a `code`, as Node's own have. */
export function coded(error: Value, code: string): Value {
  error.code = code;
  return error;
}

export class TypeError extends Error {
  $$name = "TypeError";
  $$message = "";

  static $call(message: Value, options: Value): Error {
    return new TypeError(message, options);
  }
}

export class RangeError extends Error {
  $$name = "RangeError";
  $$message = "";

  static $call(message: Value, options: Value): Error {
    return new RangeError(message, options);
  }
}

export class ReferenceError extends Error {
  $$name = "ReferenceError";
  $$message = "";

  static $call(message: Value, options: Value): Error {
    return new ReferenceError(message, options);
  }
}

export class SyntaxError extends Error {
  $$name = "SyntaxError";
  $$message = "";

  static $call(message: Value, options: Value): Error {
    return new SyntaxError(message, options);
  }
}

export class EvalError extends Error {
  $$name = "EvalError";
  $$message = "";

  static $call(message: Value, options: Value): Error {
    return new EvalError(message, options);
  }
}

export class URIError extends Error {
  $$name = "URIError";
  $$message = "";

  static $call(message: Value, options: Value): Error {
    return new URIError(message, options);
  }
}

export class AggregateError extends Error {
  $$name = "AggregateError";
  $$message = "";

  constructor(errors: Value, message: Value, options: Value) {
    super(message, options);
    $defineHidden(this, "errors", [...errors]);
  }

  static $call(errors: Value, message: Value, options?: Value): Error {
    return new AggregateError(errors, message, options);
  }
}
