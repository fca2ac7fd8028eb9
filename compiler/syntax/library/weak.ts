// `WeakMap`, `WeakSet`, `WeakRef` and `FinalizationRegistry`. ECMAScript never requires a weak reference to clear, and
// these hold what they are given for as long as they live.

import { isNullish, isObject, requireFunction, throwTypeError } from "./arguments.ts";
import { addEntries, addItems, lookUp, Map, remove, store } from "./collections.ts";
import { isRegistered } from "./symbol.ts";

export class WeakMap {
  $$$toStringTag = "WeakMap";
  $isWeak = true;
  $entries = new Map();

  constructor(entries?: Value) {
    if (!isNullish(entries)) addEntries(this, entries);
  }

  get(key: Value): Value {
    return lookUp(entriesOfMap(this), key);
  }

  has(key: Value): boolean {
    return entriesOfMap(this).$find(key, $hash(key)) >= 0;
  }

  set(key: Value, value: Value): this {
    const entries = entriesOfMap(this);
    requireWeakKey(key);
    store(entries, key, value);
    return this;
  }

  delete(key: Value): boolean {
    return remove(entriesOfMap(this), key);
  }
}

export class WeakSet {
  $$$toStringTag = "WeakSet";
  $isWeak = true;
  $entries = new Map();

  constructor(items?: Value) {
    if (!isNullish(items)) addItems(this, items);
  }

  has(key: Value): boolean {
    return entriesOfSet(this).$find(key, $hash(key)) >= 0;
  }

  add(key: Value): this {
    const entries = entriesOfSet(this);
    requireWeakKey(key);
    store(entries, key, true);
    return this;
  }

  delete(key: Value): boolean {
    return remove(entriesOfSet(this), key);
  }
}

export class WeakRef {
  $$$toStringTag = "WeakRef";
  declare $referent: Value;

  constructor(target: Value) {
    requireWeakKey(target);
    this.$referent = target;
  }

  deref(): Value {
    return this instanceof WeakRef ? this.$referent : throwTypeError("the receiver is not a WeakRef");
  }
}

/** Nothing is ever reported, so it keeps only the tokens, for the result of `unregister`. */
export class FinalizationRegistry {
  $$$toStringTag = "FinalizationRegistry";
  $tokens = new Map();

  constructor(cleanUp: Value) {
    requireFunction(cleanUp);
  }

  register(target: Value, held: Value, token: Value): void {
    const tokens = tokensOf(this);
    requireWeakKey(target);
    if (target === held) throwTypeError("the target and the held value are the same");
    if (token === undefined) return;
    requireWeakKey(token);
    store(tokens, token, true);
  }

  unregister(token: Value): boolean {
    const tokens = tokensOf(this);
    requireWeakKey(token);
    return remove(tokens, token);
  }
}

function requireWeakKey(key: Value): void {
  if (isObject(key) || ($hasSymbols() && typeof key === "symbol" && !isRegistered(key))) return;
  throwTypeError("the value cannot be held weakly");
}

function entriesOfMap(receiver: Value): Map {
  return receiver instanceof WeakMap ? receiver.$entries : throwTypeError("the receiver is not a WeakMap");
}

function entriesOfSet(receiver: Value): Map {
  return receiver instanceof WeakSet ? receiver.$entries : throwTypeError("the receiver is not a WeakSet");
}

function tokensOf(receiver: Value): Map {
  return receiver instanceof FinalizationRegistry ? receiver.$tokens : throwTypeError("the receiver is not a registry");
}
