// The methods of functions.

import { isNullish, isObject, lengthOf, requireArrayLength, requireFunction, throwTypeError } from "./arguments.ts";
import { forbidden, WRITABLE } from "./descriptor.ts";
import { EvalError } from "./error.ts";
import { inheritsFrom, prototypeOf } from "./internal-methods.ts";
import { hasOwn } from "./keys.ts";
import { $instanceOf } from "./language.ts";

export class Function {
  $$length = 0;
  $$name = "";

  constructor() {
    refuseCode("new Function");
  }

  static $call(_source: Value): never {
    return refuseCode("Function()");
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
    return $apply(this, receiver, isNullish(values) ? [] : listOf(values, false));
  }

  bind(this: Callback, receiver: Value, ...leading: Value[]): Callback {
    requireFunction(this);
    const bound: Value = boundTo(this, receiver, leading);
    bound.$boundTarget = this;
    if ($reflects()) {
      const prototype = prototypeOf(this);
      if (prototype !== Function.prototype) $setPrototype(bound, prototype);
    }
    const hasLength = $reflects() ? hasOwn(this, "length") : $hasOwn(this, "length");
    $defineHidden(bound, "length", hasLength ? remaining(this.length, leading.length) : 0);
    const name = this.name;
    $defineHidden(bound, "name", typeof name === "string" ? `bound ${name}` : "bound ");
    return bound;
  }

  toString(this: Value): string {
    requireFunction(this);
    const text = $sourceOf(this);
    if (text === undefined) $unsupported("the source text of this function");
    if (text !== null) return text;
    const isNameless = "$boundTarget" in this || "$handler" in this;
    return `function ${isNameless ? "" : this.name}() { [native code] }`;
  }

  [Symbol.hasInstance](value: Value): boolean {
    return hasInstance(this, value);
  }

  get arguments(): never {
    return refuseToTell(this);
  }
  set arguments(_: Value) {
    forbidden();
  }

  get caller(): never {
    return refuseToTell(this);
  }
  set caller(_: Value) {
    forbidden();
  }
}

/** Node tells the caller and the arguments of a sloppy function that is running. */
function refuseToTell(target: Value): never {
  const isPlain = typeof target === "function" && ($attributes(target, "prototype") & WRITABLE) !== 0;
  return $hasSloppyCode() && isPlain ? $unsupported("the `caller` or `arguments` of a function") : forbidden();
}

class CodeFromStrings {
  static $throws = false;
}

/** A package may have another way, which it takes under `node --disallow-code-generation-from-strings`. */
export function $refuseCodeFromStrings(): void {
  CodeFromStrings.$throws = true;
}

export function refuseCode(feature: string): never {
  if (CodeFromStrings.$throws) throw new EvalError("Code generation from strings disallowed for this context");
  return $unsupported(feature);
}

export function $eval(code: Value): Value {
  return typeof code === "string" ? refuseCode("eval") : code;
}

function boundTo(target: Callback, receiver: Value, leading: Value[]): Callback {
  if ($reflects() && !$isConstructor(target)) return (...values) => $apply(target, receiver, joined(leading, values));
  const bound = function (...values: Value[]): Value {
    if (new.target === undefined) return $apply(target, receiver, joined(leading, values));
    if (!$reflects()) return $unsupported("new of a bound function");
    return $construct(target, joined(leading, values), new.target === bound ? target : new.target);
  };
  return bound;
}

function joined(leading: Value[], values: Value[]): Value[] {
  if (leading.length === 0) return values;
  const all: Value[] = [];
  for (let i = 0; i < leading.length; i++) $push(all, leading[i]);
  for (let i = 0; i < values.length; i++) $push(all, values[i]);
  return all;
}

function remaining(expected: Value, given: number): number {
  return typeof expected === "number" && expected > given ? $trunc(expected) - given : 0;
}

/** OrdinaryHasInstance. */
export function hasInstance(kind: Value, value: Value): boolean {
  if (typeof kind !== "function") return false;
  if ("$boundTarget" in kind) return $instanceOf(value, kind.$boundTarget);
  if (!isObject(value)) return false;
  const prototype = kind.prototype;
  return isObject(prototype) ? inheritsFrom(value, prototype) : throwTypeError("the function has no prototype");
}

/** CreateListFromArrayLike. */
export function listOf(arrayLike: Value, takesOnlyKeys: boolean): Value[] {
  if (!isObject(arrayLike)) throwTypeError("the list is not an object");
  const length = lengthOf(arrayLike);
  requireArrayLength(length);
  const values: Value[] = [];
  for (let i = 0; i < length; i++) {
    const value = arrayLike[i];
    if (takesOnlyKeys && typeof value !== "string" && typeof value !== "symbol") throwTypeError("a key is not a name");
    $push(values, value);
  }
  return values;
}
