// From objects to primitives, step by step. Operators do the same without the library.

import { isObject, throwTypeError } from "./arguments.ts";

/** ECMAScript's ToPrimitive. */
export function $toPrimitive(value: Value, hint: string): Value {
  if (!isObject(value)) return value;
  const method = value[Symbol.toPrimitive] ?? undefined;
  const result = method === undefined ? byMethods(value, hint === "string") : $apply(method, value, [hint]);
  return isObject(result) ? throwTypeError("cannot convert the object to a primitive") : result;
}

/** ECMAScript's OrdinaryToPrimitive. */
export function byMethods(object: Value, prefersText: boolean): Value {
  for (let turn = 0; turn < 2; turn++) {
    const method = prefersText === (turn === 0) ? object.toString : object.valueOf;
    const result = typeof method === "function" ? $apply(method, object, []) : object;
    if (!isObject(result)) return result;
  }
  return throwTypeError("cannot convert the object to a primitive");
}
