// `structuredClone`.

import { isObject } from "./arguments.ts";
import { Map, Set } from "./collections.ts";

export function structuredClone(value: Value, options: Value): Value {
  if (options !== undefined) $unsupported("structuredClone with options");
  return cloned(value, new Map());
}

function cloned(value: Value, copies: Map): Value {
  if (!isObject(value)) return value;
  const known = copies.get(value);
  if (known !== undefined) return known;
  // Typed arrays may share a buffer, which their copies would have to share too.
  if (typeof value === "function" || $isTyped(value) || value.$tag !== undefined || value.$typeName === "Error") {
    $unsupported("structuredClone of a function, a typed array, an error or a built-in object");
  }
  if (value instanceof Map || value instanceof Set) return clonedCollection(value, copies);
  const copy = $isArray(value) ? $newArray(value.length) : {};
  copies.set(value, copy);
  const keys = $keys(value);
  for (let i = 0; i < keys.length; i++) {
    if ($hasOwn(value, keys[i])) $define(copy, keys[i], cloned(value[keys[i]], copies));
  }
  return copy;
}

/** The entries are listed first, because a getter among them may change the collection. */
function clonedCollection(collection: Value, copies: Map): Value {
  const isMap = collection instanceof Map;
  const copy: Value = isMap ? new Map() : new Set();
  copies.set(collection, copy);
  for (const item of [...collection]) {
    if (isMap) copy.set(cloned(item[0], copies), cloned(item[1], copies));
    else copy.add(cloned(item, copies));
  }
  return copy;
}
