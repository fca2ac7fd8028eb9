// Listing and testing the own properties of any value.

import { isObject } from "./arguments.ts";
import { Array } from "./array.ts";
import { ENUMERABLE } from "./descriptor.ts";
import { indexOf } from "./elements.ts";
import { ownFlags, ownKeys, prototypeOf, requireListable } from "./internal-methods.ts";
import { Object } from "./object.ts";
import { toObject } from "./wrapper.ts";

/** The own enumerable string keys of any value. */
export function keysOf(value: Value): string[] {
  if ($reflects()) value = pastIdleProxies(value);
  if ($reflects() && $isProxy(value)) return enumerableAmong(value, keysOfType(value, "string"));
  if (isObject(value)) {
    requireListable(value);
    return $keys(value);
  }
  const keys: string[] = [];
  if (typeof value === "string") {
    for (let i = 0; i < value.length; i++) $push(keys, `${i}`);
  }
  return keys;
}

export function keysOfType(object: Value, type: "string" | "symbol"): Value[] {
  return ofType(ownKeys(object), type);
}

function ofType(all: Key[], type: "string" | "symbol"): Value[] {
  const keys: Key[] = [];
  for (let i = 0; i < all.length; i++) {
    if (typeof all[i] === type) $push(keys, all[i]);
  }
  return keys;
}

/** What has the same enumerable keys. Its other keys then need no listing, which a built-in may not support. */
function pastIdleProxies(value: Value): Value {
  while ($isProxy(value) && value.$handler !== null && !mayTrapKeys(value.$handler)) value = value.$target;
  return value;
}

function mayTrapKeys(handler: Value): boolean {
  for (let each = handler; each !== null; each = $prototypeOf(each)) {
    if ($isProxy(each) || $hasOwn(each, "ownKeys") || $hasOwn(each, "getOwnPropertyDescriptor")) return true;
  }
  return false;
}

function enumerableAmong(object: Value, candidates: string[]): string[] {
  const keys: string[] = [];
  for (let i = 0; i < candidates.length; i++) {
    if (isEnumerable(object, candidates[i])) $push(keys, candidates[i]);
  }
  return keys;
}

/** The keys that a copy of a value looks at. Each counts if it `isEnumerable` when its turn comes. */
export function keysToCopy(value: Value, withSymbols: boolean): Key[] {
  if (!isObject(value)) return keysOf(value);
  const keys = $reflects() && $isProxy(value) ? ownKeys(value) : knownKeys(value);
  return withSymbols ? keys : ofType(keys, "string");
}

function knownKeys(object: Value): Key[] {
  requireListable(object);
  return $knownKeys(object);
}

/** For a key that was listed, which on a primitive is an index. */
export function isEnumerable(value: Value, key: Key): boolean {
  if (!isObject(value)) return true;
  if ($reflects()) return (ownFlags(value, key) & ENUMERABLE) !== 0;
  return $hasSymbols() ? ($attributes(value, key) & ENUMERABLE) !== 0 : $hasOwn(value, key);
}

export function hasOwn(value: Value, key: Key): boolean {
  if ($reflects() && $isProxy(value)) return ownFlags(value, key) !== 0;
  if (isObject(value)) return $hasOwn(value, key);
  if (typeof value !== "string" || typeof key !== "string") return false;
  const index = +key >>> 0;
  return key === "length" || (index < value.length && key === `${index}`);
}

/** What `for...in` may visit: the enumerable keys along the chain, and all the names that a proxy lists. */
export function inheritedKeys(value: Value): string[] {
  if (isObject(value) && inheritsNoKeys(value)) return keysOf(value);
  const holders: Value[] = [];
  const lists: string[][] = [];
  for (let holder = toObject(value); holder !== null; holder = prototypeOf(holder)) {
    const lister = pastIdleProxies(holder);
    $push(holders, lister);
    $push(lists, $isProxy(lister) ? keysOfType(lister, "string") : keysOf(lister));
    // V8 goes past a proxy only if it started at one.
    if ($isProxy(holder) && !$isProxy(value)) break;
  }
  const keys: string[] = [];
  for (let depth = 0; depth < holders.length; depth++) {
    for (let i = 0; i < lists[depth].length; i++) {
      const key = lists[depth][i];
      if (!isShadowed(key, holders, lists, depth)) $push(keys, key);
    }
  }
  return keys;
}

function inheritsNoKeys(object: Value): boolean {
  for (let each = object; !$isProxy(each);) {
    each = $prototypeOf(each);
    if (each === null || ((each === Object.prototype || each === Array.prototype) && $isPristine(each))) return true;
    if ($isProxy(each) || keysOf(each).length > 0) return false;
  }
  return false;
}

function isShadowed(key: string, holders: Value[], lists: string[][], depth: number): boolean {
  for (let i = 0; i < depth; i++) {
    if ($isProxy(holders[i]) ? indexOf(lists[i], key, 0) >= 0 : $hasOwn(holders[i], key)) return true;
  }
  return false;
}
