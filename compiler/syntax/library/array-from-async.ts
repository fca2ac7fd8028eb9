// `Array.fromAsync`.

import { isNullish, lengthOf, requireFunction } from "./arguments.ts";
import { Array } from "./array.ts";
import { toObject } from "./wrapper.ts";

export async function fromAsync(kind: Value, items: Value, mapper: Value, thisArg: Value): Promise<Value> {
  if (mapper !== undefined) requireFunction(mapper);
  const iterable = iterableOf(items);
  const source = iterable ?? toObject(items);
  const length = iterable === undefined ? lengthOf(source) : 0;
  const isOwnKind = kind === Array || !$isConstructor(kind);
  const result = isOwnKind ? new Array(length) : iterable === undefined ? new kind(length) : new kind();
  let index = 0;
  if (iterable !== undefined) {
    for await (const item of iterable) {
      $define(result, index, mapper === undefined ? item : await $apply(mapper, thisArg, [item, index]));
      index++;
    }
  }
  for (; index < length; index++) {
    const item = await source[index];
    $define(result, index, mapper === undefined ? item : await $apply(mapper, thisArg, [item, index]));
  }
  result.length = index;
  return result;
}

/** Looks up each method once. */
function iterableOf(items: Value): Value {
  const asyncMethod = items[Symbol.asyncIterator];
  const method = asyncMethod ?? items[Symbol.iterator];
  if (isNullish(method)) return undefined;
  requireFunction(method);
  const open = () => $apply(method, items, []);
  return { [Symbol.asyncIterator]: isNullish(asyncMethod) ? undefined : open, [Symbol.iterator]: open };
}
