// The objects that hold a primitive, such as `new Number(1)`.

import { isObject, requirePresent, throwTypeError } from "./arguments.ts";
import { BigInt } from "./bigint.ts";
import { Boolean } from "./boolean.ts";
import { ENUMERABLE, PRESENT } from "./descriptor.ts";
import { Number } from "./number.ts";
import { String } from "./string.ts";
import { Symbol } from "./symbol.ts";

/** ECMAScript's ToObject. */
export function toObject(value: Value): Value {
  if (isObject(value)) return value;
  requirePresent(value);
  return $reflects() ? wrapped(value, prototypeFor(value)) : refuseToWrap();
}

/** The builder asks inference whether this may be called, and if so builds the program again with reflection. */
function refuseToWrap(): never {
  return $unsupported("a primitive wrapped in an object");
}

function prototypeFor(primitive: Value): object {
  if (typeof primitive === "string") return String.prototype;
  if (typeof primitive === "number") return Number.prototype;
  if ($hasBigInts() && typeof primitive === "bigint") return BigInt.prototype;
  return typeof primitive === "boolean" ? Boolean.prototype : Symbol.prototype;
}

export function wrapped(primitive: Value, prototype: object): Value {
  const wrapper = $createObject(prototype);
  wrapper.$primitive = primitive;
  if (typeof primitive === "string") {
    for (let i = 0; i < primitive.length; i++) {
      $redefine(wrapper, `${i}`, PRESENT | ENUMERABLE, primitive[i], undefined);
    }
    $redefine(wrapper, "length", PRESENT, primitive.length, undefined);
  }
  return wrapper;
}

/** What a wrapper holds; `undefined` for any other value. Three of the prototypes are wrappers too. */
export function primitiveIn(value: Value): Value {
  if (!isObject(value)) return undefined;
  if ("$primitive" in value) return value.$primitive;
  if (value === String.prototype) return "";
  if (value === Number.prototype) return 0;
  return value === Boolean.prototype ? false : undefined;
}

/** The primitive in the receiver of a method, which must be of this type. */
export function unwrapped(receiver: Value, type: string): Value {
  if ($reflects()) {
    const primitive = primitiveIn(receiver);
    if (typeof primitive === type) return primitive;
  }
  return throwTypeError(`the receiver is not a ${type}`);
}
