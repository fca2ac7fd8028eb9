// `node:timers/promises`.

import { AbortError } from "./errors.ts";

function awaited(start: Callback, cancel: Callback, value: Value, options: Value): Promise<Value> {
  const signal = options?.signal;
  if (signal?.aborted) return Promise.reject(new AbortError(signal.reason));
  let abort: Callback;
  const promise = new Promise((resolve, reject) => {
    const timer = start(() => resolve(value));
    if (options?.ref === false) timer.unref();
    abort = () => {
      cancel(timer);
      reject(new AbortError(signal.reason));
    };
    signal?.addEventListener("abort", abort);
  });
  return signal === undefined ? promise : promise.finally(() => signal.removeEventListener("abort", abort));
}

function timeout(delay?: number, value?: Value, options?: Value): Promise<Value> {
  return awaited((done) => setTimeout(done, delay), clearTimeout, value, options);
}

function immediate(value?: Value, options?: Value): Promise<Value> {
  return awaited(setImmediate, clearImmediate, value, options);
}

async function* interval(delay?: number, value?: Value, options?: Value): AsyncGenerator<Value> {
  for (;;) yield await timeout(delay, value, options);
}

export { immediate as setImmediate, interval as setInterval, timeout as setTimeout };
export const scheduler = {
  wait: (delay: number, options?: Value) => timeout(delay, undefined, options),
  yield: () => immediate(),
};
