// `structuredClone`.

import { isObject } from "./arguments.ts";
import { lookUp, Map, Set, store } from "./collections.ts";
import { coded, Error, TypeError } from "./error.ts";
import { isHole } from "./hash-table.ts";

export function structuredClone(...values: Value[]): Value {
  if (values.length === 0) throw coded(new TypeError("The value argument must be specified"), "ERR_MISSING_ARGS");
  if (values.length > 1 && values[1] !== undefined) $unsupported("structuredClone with options");
  return cloned(values[0], new Map());
}

function cloned(value: Value, copies: Map): Value {
  if (typeof value === "symbol") $unsupported("structuredClone of a symbol");
  if (!isObject(value)) return value;
  const known = lookUp(copies, value);
  if (known !== undefined) return known;
  if (isBeyondCloning(value)) {
    $unsupported("structuredClone of a function, a typed array, an error or a built-in object");
  }
  if (value instanceof Map || value instanceof Set) return clonedCollection(value, copies);
  if ($hasSymbols() && ("$time" in value || "$pattern" in value)) {
    store(copies, value, value.$clone());
    return lookUp(copies, value);
  }
  const copy: Value = $isArray(value) ? $newArray(value.length) : {};
  store(copies, value, copy);
  // The copy gets the layout of the original at once. The loop then only replaces values.
  const isLaidOut = !$hasSymbols() && !$isArray(value) && $copyPlain(copy, value);
  const keys = $keys(value);
  for (let i = 0; i < keys.length; i++) {
    if ($hasOwn(value, keys[i])) $define(copy, keys[i], cloned(value[keys[i]], copies));
    else if (isLaidOut) delete copy[keys[i]];
  }
  return copy;
}

/** Typed arrays may share a buffer, which their copies would have to share too. */
function isBeyondCloning(value: Value): boolean {
  if (typeof value === "function" || $isTyped(value) || value instanceof Error || value.$tag !== undefined) return true;
  if ("$contents" in value || "$viewed" in value) return true;
  if ("$isWeak" in value || "$referent" in value || "$tokens" in value) return true;
  if ("$outcome" in value || "$server" in value || value.$step !== undefined) return true;
  return $reflects() && ($isProxy(value) || "$primitive" in value || "$isArguments" in value);
}

/** The entries are listed first, because a getter among them may change the collection. */
function clonedCollection(collection: Value, copies: Map): Value {
  const isMap = collection instanceof Map;
  const copy: Value = isMap ? new Map() : new Set();
  store(copies, collection, copy);
  const items: Value[] = [];
  for (let i = 0; i < collection.$keys.length; i++) {
    if (isHole(collection.$keys, i)) continue;
    $push(items, collection.$keys[i]);
    if (isMap) $push(items, collection.$values[i]);
  }
  for (let i = 0; i < items.length; i++) {
    const key = cloned(items[i], copies);
    if (isMap) store(copy, key, cloned(items[++i], copies));
    else copy.$append(key, $hash(key));
  }
  return copy;
}
