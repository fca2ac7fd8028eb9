// `Error` and its subclasses.

import { isObject, throwTypeError } from "./arguments.ts";

export class Error {
  static stackTraceLimit = 10;

  $$name = "Error";
  $$message = "";

  constructor(message?: Value, options?: Value) {
    if (message !== undefined) $defineHidden(this, "message", `${message}`);
    if (isObject(options) && "cause" in options) $defineHidden(this, "cause", options.cause);
  }

  static $call(message: Value, options: Value): Error {
    return new Error(message, options);
  }

  /** There is no `stack` to fill in: reading it is unsupported. */
  static captureStackTrace(target: Value): void {
    if (!isObject(target)) throwTypeError("the target is not an object");
  }

  static isError(value: Value): boolean {
    return value instanceof Error;
  }

  toString(this: Value): string {
    if (!isObject(this)) throwTypeError("the receiver is not an object");
    const givenName = this.name;
    const name = givenName === undefined ? "Error" : `${givenName}`;
    const givenMessage = this.message;
    const message = givenMessage === undefined ? "" : `${givenMessage}`;
    return name === "" || message === "" ? name + message : `${name}: ${message}`;
  }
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
