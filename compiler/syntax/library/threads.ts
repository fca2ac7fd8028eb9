// `synchronized` and `parallel`.

import { isObject, requireFunction, throwTypeError } from "./arguments.ts";

const MAX_TASKS = 2147483647;

export function synchronized(object: Value, body: Callback): Value {
  if (!isObject(object)) throwTypeError("only an object can be locked");
  $lock(object);
  try {
    return body();
  } finally {
    $unlock(object);
  }
}

export function parallel(tasks: Value, body: Callback): void {
  const count = $ceil(+tasks);
  if (!(count > 0)) return;
  if (count > MAX_TASKS) $unsupported("parallel with 2^31 tasks or more");
  requireFunction(body);
  $parallel(count, body);
}
