// `node:util`.

import { isDeepEqual } from "./deep-equal.ts";
import { requireFunction, requireString, wrongValue } from "./errors.ts";
import { format } from "./format.ts";
import { COLORS, inspect as inspectValue } from "./inspect.ts";
import { withoutColors } from "./inspect-layout.ts";
import { usePrinter } from "./printer.ts";

export { format, formatWithOptions } from "./format.ts";
export { parseArgs } from "./parse-args.ts";
export { TextDecoder, TextEncoder } from "./text-coding.ts";
export * as types from "./util-types.ts";

/** A program that has `inspect.custom` expects `console` to heed it. */
export const inspect = (usePrinter(), inspectValue);

export function isDeepStrictEqual(a: Value, b: Value): boolean {
  return isDeepEqual(a, b, true);
}

export function stripVTControlCharacters(text: Value): string {
  return withoutColors(requireString("str", text));
}

export function styleText(
  styles: Value,
  text: Value,
  { stream = process.stdout, validateStream = true }: Value = {},
): string {
  requireString("text", text);
  const names = (Array.isArray(styles) ? styles : [styles]).filter((name) => name !== "none");
  const codes = names.map((name) => {
    if (!Object.hasOwn(COLORS, name)) throw wrongValue("format", name, "must be the name of a style");
    return COLORS[name];
  });
  const forced = process.env.FORCE_COLOR;
  const showsColors =
    forced === undefined ? stream.isTTY && stream.getColorDepth() > 2 : ["", "1", "2", "3", "true"].includes(forced);
  if (validateStream && !showsColors) return text;
  // Where an inner style of the same kind ends, the outer one goes on.
  const reopened = (inner: string, [on, off]: number[]): string =>
    inner.replace(new RegExp(`\x1b\\[${off}m(?!$)`, "g"), `${off === 22 ? "$&" : ""}\x1b[${on}m`);
  return (
    codes.map(([on]) => `\x1b[${on}m`).join("") +
    codes.reduce(reopened, text) +
    codes
      .map(([, off]) => `\x1b[${off}m`)
      .reverse()
      .join("")
  );
}

const promisifyCustom = Symbol.for("nodejs.util.promisify.custom");

function promisified(original: Value): Callback {
  if (original === setTimeout)
    return (delay, value) => new Promise((resolve) => setTimeout(() => resolve(value), delay));
  if (original === setImmediate) return (value) => new Promise((resolve) => setImmediate(resolve, value));
  return (
    (requireFunction("original", original) as Value)[promisifyCustom] ??
    function (this: Value, ...values: Value[]): Promise<Value> {
      return new Promise((resolve, reject) =>
        original.call(this, ...values, (error: Value, result: Value) => (error ? reject(error) : resolve(result))),
      );
    }
  );
}

export const promisify = Object.assign(promisified, { custom: promisifyCustom });

export function callbackify(original: Callback): Callback {
  return function (this: Value, ...values: Value[]): void {
    const callback = requireFunction("last argument", values.pop());
    original.apply(this, values).then(
      (result: Value) => process.nextTick(callback, null, result),
      (error: Value) => process.nextTick(callback, error),
    );
  };
}

export function inherits(heir: Value, parent: Value): void {
  Object.defineProperty(heir, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(heir.prototype, parent.prototype);
}

export function deprecate(original: Callback, message: string): Callback {
  let hasWarned = false;
  function deprecated(this: Value, ...values: Value[]): Value {
    if (!hasWarned) process.emitWarning(message);
    hasWarned = true;
    return new.target === undefined ? original.apply(this, values) : Reflect.construct(original, values, new.target);
  }
  deprecated.prototype = original.prototype;
  return deprecated;
}

export function debuglog(section: string): Callback {
  const enabled = (process.env.NODE_DEBUG ?? "").toUpperCase().split(",").includes(section.toUpperCase());
  const log = (...values: Value[]): void =>
    void (enabled && console.error(`${section.toUpperCase()} ${process.pid}: ${format(...values)}`));
  return Object.assign(log, { enabled });
}

export const isArray = Array.isArray;
