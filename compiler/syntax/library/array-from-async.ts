// `Array.fromAsync`.

import { isNullish, lengthOf, requireFunction } from "./arguments.ts";
import { Array } from "./array.ts";
import { asyncDelegateOf } from "./async-iterator.ts";
import { NEXT, RETURN } from "./coroutine.ts";
import { requireStep } from "./iterator.ts";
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
    const delegate = asyncDelegateOf(iterable);
    try {
      for (; ; index++) {
        const step = await $apply(delegate.$method(NEXT), delegate.$iterator, []);
        requireStep(step);
        if (step.done) break;
        const item = step.value;
        $define(result, index, mapper === undefined ? item : await $apply(mapper, thisArg, [item, index]));
      }
    } catch (error) {
      // Unlike `for await`, V8 also closes an iterator whose own step failed.
      try {
        const close = delegate.$method(RETURN);
        if (!isNullish(close)) await $apply(close, delegate.$iterator, []);
      } catch {}
      throw error;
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
