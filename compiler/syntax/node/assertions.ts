// What `node:assert` and `node:assert/strict` share.

import { isDeepEqual } from "./deep-equal.ts";
import { difference } from "./difference.ts";
import { requireFunction } from "./errors.ts";
import { inspect } from "./inspect.ts";

export class AssertionError extends Error {
  constructor({ message, actual, expected, operator }: Value) {
    super(message ?? comparison(actual, expected, operator));
    Object.defineProperty(this, "name", { value: "AssertionError", writable: true, configurable: true });
    Object.assign(this, { generatedMessage: message === undefined, code: "ERR_ASSERTION", actual, expected, operator });
  }
}

function comparison(actual: Value, expected: Value, operator: string): string {
  if (operator !== "strictEqual" && operator !== "deepStrictEqual")
    return `${inspect(actual)} ${operator} ${inspect(expected)}`;
  return difference(actual, expected, operator === "deepStrictEqual");
}

function demand(holds: boolean, actual: Value, expected: Value, operator: string, message: Value): void {
  if (!holds) throw message instanceof Error ? message : new AssertionError({ message, actual, expected, operator });
}

function comparing(operator: string, holds: (actual: Value, expected: Value) => boolean): Callback {
  return (actual, expected, message) => demand(holds(actual, expected), actual, expected, operator, message);
}

function matches(error: Value, expected: Value): boolean {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === "function") {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected.call({}, error) === true;
  }
  const keys = expected instanceof Error ? [...Object.keys(expected), "name", "message"] : Object.keys(expected);
  const isLike = (actual: Value, wanted: Value): boolean =>
    (wanted instanceof RegExp && typeof actual === "string" && wanted.test(actual)) ||
    isDeepEqual(actual, wanted, true);
  return typeof error === "object" && error !== null && keys.every((key) => isLike(error[key], expected[key]));
}

/** `thrown` has the error, if there was one. */
function expectFailure(thrown: Value[], operator: string, expected: Value, message: Value): void {
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  const missing = `Missing expected ${operator === "throws" ? "exception" : "rejection"}`;
  const detail = (expected?.name ? ` (${expected.name})` : "") + (message ? `: ${message}` : ".");
  demand(thrown.length > 0, undefined, expected, operator, missing + detail);
  demand(expected === undefined || matches(thrown[0], expected), thrown[0], expected, operator, message);
}

function expectSuccess(thrown: Value[], operator: string, expected: Value): void {
  if (thrown.length > 0 && expected !== undefined && typeof expected !== "string" && !matches(thrown[0], expected))
    throw thrown[0];
  demand(
    thrown.length === 0,
    thrown[0],
    expected,
    operator,
    `Got unwanted exception.\nActual message: "${thrown[0]?.message}"`,
  );
}

function thrownBy(action: Value): Value[] {
  requireFunction("fn", action);
  try {
    action();
    return [];
  } catch (error) {
    return [error];
  }
}

function rejectedBy(action: Value): Promise<Value[]> {
  return (typeof action === "function" ? action() : action).then(
    () => [],
    (error: Value) => [error],
  );
}

function define(isStrict: boolean): Value {
  function ok(value: Value, message?: Value): void {
    demand(!!value, value, true, "==", message);
  }
  const strict = {
    strictEqual: comparing("strictEqual", Object.is),
    notStrictEqual: comparing("notStrictEqual", (a, b) => !Object.is(a, b)),
    deepStrictEqual: comparing("deepStrictEqual", (a, b) => isDeepEqual(a, b, true)),
    notDeepStrictEqual: comparing("notDeepStrictEqual", (a, b) => !isDeepEqual(a, b, true)),
  };
  return Object.assign(ok, strict, {
    AssertionError,
    ok,
    equal: isStrict ? strict.strictEqual : comparing("==", (a, b) => a == b || Object.is(a, b)),
    notEqual: isStrict ? strict.notStrictEqual : comparing("!=", (a, b) => a != b && !Object.is(a, b)),
    deepEqual: isStrict ? strict.deepStrictEqual : comparing("deepEqual", (a, b) => isDeepEqual(a, b, false)),
    notDeepEqual: isStrict ? strict.notDeepStrictEqual : comparing("notDeepEqual", (a, b) => !isDeepEqual(a, b, false)),
    partialDeepStrictEqual: $standIn("`partialDeepStrictEqual` of `node:assert`"),
    match: comparing("match", (text, pattern) => typeof text === "string" && pattern.test(text)),
    doesNotMatch: comparing("doesNotMatch", (text, pattern) => typeof text === "string" && !pattern.test(text)),
    fail: (message: Value = "Failed") => demand(false, undefined, undefined, "fail", message),
    ifError: (value: Value) =>
      demand(
        value === undefined || value === null,
        value,
        null,
        "ifError",
        `ifError got unwanted exception: ${value?.message ?? inspect(value)}`,
      ),
    throws: (action: Value, expected?: Value, message?: Value) =>
      expectFailure(thrownBy(action), "throws", expected, message),
    doesNotThrow: (action: Value, expected?: Value) => expectSuccess(thrownBy(action), "doesNotThrow", expected),
    rejects: async (action: Value, expected?: Value, message?: Value) =>
      expectFailure(await rejectedBy(action), "rejects", expected, message),
    doesNotReject: async (action: Value, expected?: Value) =>
      expectSuccess(await rejectedBy(action), "doesNotReject", expected),
  });
}

function withStrict(assert: Value, strict: Value): Value {
  assert.strict = strict ?? assert;
  return assert;
}

export const strict = withStrict(define(true), undefined);
export const loose = withStrict(define(false), strict);
