// `Error` and its subclasses.

import { isObject, throwTypeError } from "./arguments.ts";

export class Error {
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

  get $typeName(): string {
    return "Error";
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

  static $call(message: Value, options: Value): Error {
    return new TypeError(message, options);
  }
}

export class RangeError extends Error {
  $$name = "RangeError";

  static $call(message: Value, options: Value): Error {
    return new RangeError(message, options);
  }
}

export class ReferenceError extends Error {
  $$name = "ReferenceError";

  static $call(message: Value, options: Value): Error {
    return new ReferenceError(message, options);
  }
}

export class SyntaxError extends Error {
  $$name = "SyntaxError";

  static $call(message: Value, options: Value): Error {
    return new SyntaxError(message, options);
  }
}
