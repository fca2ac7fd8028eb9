// `Promise.all` and its kin.

import { requireFunction } from "./arguments.ts";
import { put } from "./elements.ts";
import { AggregateError } from "./error.ts";
import { Capability } from "./promise.ts";

/** One result for each item, and what to do once all are there. */
class Results {
  $list: Value[] = [];
  /** The iteration counts as one too. */
  $missing = 1;
  declare $onComplete: Callback;

  constructor(onComplete: Callback) {
    this.$onComplete = onComplete;
  }

  /** Gives a function that fills in the next result, at its first call. */
  $reserve(): Callback {
    const index = this.$list.length;
    let isFilled = false;
    $push(this.$list, undefined);
    this.$missing++;
    return (result: Value) => {
      if (isFilled) return undefined;
      isFilled = true;
      put(this.$list, index, result);
      return this.$countDown();
    };
  }

  $countDown(): Value {
    return --this.$missing === 0 ? $apply(this.$onComplete, undefined, [this.$list]) : undefined;
  }
}

/** Makes each item a promise for `visit`. An exception rejects the result. */
function combine(kind: Value, capability: Capability, items: Value, visit: Callback, finish: Callback): Value {
  try {
    const resolve = kind.resolve;
    requireFunction(resolve);
    for (const item of items) visit($apply(resolve, kind, [item]));
    finish();
  } catch (error) {
    capability.$reject(error);
  }
  return capability.$promise;
}

export function all(kind: Value, items: Value): Value {
  const capability = new Capability(kind);
  const results = new Results(capability.$resolver);
  const visit = (promise: Value) => promise.then(results.$reserve(), capability.$rejecter);
  return combine(kind, capability, items, visit, () => results.$countDown());
}

export function allSettled(kind: Value, items: Value): Value {
  const capability = new Capability(kind);
  const results = new Results(capability.$resolver);
  const visit = (promise: Value) => {
    const fill = results.$reserve();
    promise.then(
      (value: Value) => fill({ status: "fulfilled", value }),
      (reason: Value) => fill({ status: "rejected", reason }),
    );
  };
  return combine(kind, capability, items, visit, () => results.$countDown());
}

export function any(kind: Value, items: Value): Value {
  const capability = new Capability(kind);
  const results = new Results((errors: Value[]) => capability.$reject(allRejected(errors)));
  const visit = (promise: Value) => promise.then(capability.$resolver, results.$reserve());
  return combine(kind, capability, items, visit, () => {
    if (--results.$missing === 0) throw allRejected(results.$list);
  });
}

function allRejected(errors: Value[]): AggregateError {
  return new AggregateError(errors, "All promises were rejected", undefined);
}

export function race(kind: Value, items: Value): Value {
  const capability = new Capability(kind);
  const visit = (promise: Value) => promise.then(capability.$resolver, capability.$rejecter);
  return combine(kind, capability, items, visit, () => {});
}
