// Preventing extensions, sealing and freezing, as the levels of `$restrict`.

import { isObject, throwTypeError } from "./arguments.ts";
import { CONFIGURABLE, Descriptor, GET, WRITABLE } from "./descriptor.ts";
import { Error } from "./error.ts";
import {
  defineOrThrow,
  isExtensible,
  ownDescriptor,
  ownFlags,
  ownKeys,
  preventExtensions,
} from "./internal-methods.ts";

export const CLOSED = 1;
export const SEALED = 2;
export const FROZEN = 3;

export function restrict(value: Value, level: number): void {
  if (!isObject(value)) return;
  if ($reflects() && $isProxy(value)) return restrictProxy(value, level);
  const hasElements = level !== CLOSED && $isTyped(value) && value.length > 0;
  const isRefused = hasElements && (level === FROZEN || !lacksFlags(value, CONFIGURABLE));
  $restrict(value, level);
  if (isRefused) throwTypeError("cannot seal or freeze a typed array with elements");
}

function restrictProxy(proxy: Value, level: number): void {
  if (!preventExtensions(proxy)) throwTypeError("the proxy stays extensible");
  if (level === CLOSED) return;
  const keys = ownKeys(proxy);
  for (let i = 0; i < keys.length; i++) {
    const change = new Descriptor();
    change.$fields = CONFIGURABLE;
    if (level === FROZEN) {
      const current = ownDescriptor(proxy, keys[i]);
      if (current === undefined) continue;
      if (!current.$has(GET)) change.$fields |= WRITABLE;
    }
    defineOrThrow(proxy, keys[i], change);
  }
}

/** Whether it is not extensible, and no property has any of these flags. */
export function lacksFlags(value: Value, flags: number): boolean {
  if (!isObject(value)) return true;
  if ($reflects() ? isExtensible(value) : $isExtensible(value)) return false;
  // V8 takes the elements of a typed array for permanent here, though it describes them as configurable.
  const elements = $isTyped(value) ? value.length : 0;
  if (elements > 0 && (flags & WRITABLE) !== 0) return false;
  // A function or a built-in may have properties that cannot be listed.
  if (!$isProxy(value) && $restriction(value) >= ((flags & WRITABLE) === 0 ? SEALED : FROZEN)) return true;
  const keys = ownKeys(value);
  // The `stack` of an error is unsupported. It was restricted along with the other properties.
  const first = value instanceof Error && keys.length > 1 && keys[0] === "stack" ? 1 : elements;
  for (let i = first; i < keys.length; i++) {
    if ((($reflects() ? ownFlags(value, keys[i]) : $attributes(value, keys[i])) & flags) !== 0) return false;
  }
  return true;
}
