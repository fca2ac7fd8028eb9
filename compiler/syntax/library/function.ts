// The methods of functions.

import { isNullish, isObject, lengthOf, requireArrayLength, requireFunction, throwTypeError } from "./arguments.ts";

export class Function {
  constructor() {
    $unsupported("new Function");
  }

  static $call(): never {
    return $unsupported("Function()");
  }

  call(this: Callback, receiver: Value, ...values: Value[]): Value {
    return $apply(this, receiver, values);
  }
  call$1(this: Callback, receiver: Value): Value {
    return $apply(this, receiver, []);
  }
  call$2(this: Callback, receiver: Value, a: Value): Value {
    return $apply(this, receiver, [a]);
  }
  call$3(this: Callback, receiver: Value, a: Value, b: Value): Value {
    return $apply(this, receiver, [a, b]);
  }
  call$4(this: Callback, receiver: Value, a: Value, b: Value, c: Value): Value {
    return $apply(this, receiver, [a, b, c]);
  }

  apply(this: Callback, receiver: Value, values: Value): Value {
    requireFunction(this);
    return $apply(this, receiver, argumentList(values));
  }

  bind(this: Callback, receiver: Value, ...leading: Value[]): Callback {
    requireFunction(this);
    const target = this;
    const bound = function (...values: Value[]): Value {
      if (new.target !== undefined) $unsupported("new of a bound function");
      return $apply(target, receiver, leading.length === 0 ? values : [...leading, ...values]);
    };
    // A built-in has no `length` here, and so neither has what binds it: reading it is unsupported.
    if ($hasOwn(target, "length")) $defineHidden(bound, "length", remaining(target.length, leading.length));
    const name = target.name;
    $defineHidden(bound, "name", typeof name === "string" ? `bound ${name}` : "bound ");
    return bound;
  }

  toString(): never {
    return $unsupported("the source text of a function");
  }
}

function remaining(expected: Value, given: number): number {
  return typeof expected === "number" && expected > given ? $trunc(expected) - given : 0;
}

function argumentList(arrayLike: Value): Value[] {
  const values: Value[] = [];
  if (isNullish(arrayLike)) return values;
  if (!isObject(arrayLike)) throwTypeError("the arguments are not an array");
  const length = lengthOf(arrayLike);
  requireArrayLength(length);
  for (let i = 0; i < length; i++) $push(values, arrayLike[i]);
  return values;
}
