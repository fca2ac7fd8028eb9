// `Object`, the methods of plain objects, and the helpers behind `for...in`, object spread and rest.

import { isNullish, isObject, requireFunction, requirePresent, throwTypeError } from "./arguments.ts";

export class Object {
  constructor(value: Value) {
    if (new.target === Object) return toObject(value);
  }

  static $call(value: Value): Value {
    return toObject(value);
  }

  static assign(target: Value, ...sources: Value[]): Value {
    requirePresent(target);
    const object = toObject(target);
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i];
      const keys = keysOf(source);
      for (let j = 0; j < keys.length; j++) {
        if (hasOwn(source, keys[j])) object[keys[j]] = source[keys[j]];
      }
    }
    return object;
  }

  static create(prototype: Value, properties: Value): Value {
    if (prototype !== null || properties !== undefined) $unsupported("Object.create of anything but null");
    return $newBareObject();
  }

  static keys(object: Value): string[] {
    requirePresent(object);
    return keysOf(object);
  }

  static values(object: Value): Value[] {
    requirePresent(object);
    const keys = keysOf(object);
    const values: Value[] = [];
    for (let i = 0; i < keys.length; i++) {
      if (hasOwn(object, keys[i])) $push(values, object[keys[i]]);
    }
    return values;
  }

  static entries(object: Value): Value[] {
    requirePresent(object);
    const keys = keysOf(object);
    const entries: Value[] = [];
    for (let i = 0; i < keys.length; i++) {
      if (hasOwn(object, keys[i])) $push(entries, [keys[i], object[keys[i]]]);
    }
    return entries;
  }

  static fromEntries(entries: Value): Value {
    const object = {};
    for (const entry of entries) {
      requireEntry(entry);
      const key = entry[0];
      const value = entry[1];
      $define(object, `${key}`, value);
    }
    return object;
  }

  static groupBy(items: Value, keyOf: Callback): Value {
    requireFunction(keyOf);
    const groups = $newBareObject();
    let index = 0;
    for (const item of items) {
      const key = `${keyOf(item, index++)}`;
      if ($hasOwn(groups, key)) $push(groups[key], item);
      else $define(groups, key, [item]);
    }
    return groups;
  }

  static freeze(value: Value): Value {
    if ($isTyped(value)) {
      if (value.length > 0) throwTypeError("cannot freeze a typed array with elements");
      $unsupported("freezing an empty typed array");
    }
    if (isObject(value)) $freeze(value);
    return value;
  }

  static isFrozen(value: Value): boolean {
    return $isFrozen(value);
  }

  static hasOwn(object: Value, key: Value): boolean {
    requirePresent(object);
    return hasOwn(object, `${key}`);
  }

  static is(a: Value, b: Value): boolean {
    return $sameValue(a, b);
  }

  hasOwnProperty(key: Value): boolean {
    const name = `${key}`;
    requirePresent(this);
    return hasOwn(this, name);
  }

  toString(): string {
    return `[object ${typeNameOf(this)}]`;
  }

  valueOf(): Value {
    if (isObject(this)) return this;
    requirePresent(this);
    return $unsupported("a primitive wrapped in an object");
  }
}

export function $keysIn(value: Value): string[] {
  // A class inherits its parent's static fields, which are enumerable.
  if (typeof value === "function") $unsupported("for...in over a function");
  return keysOf(value);
}

export function $copyProperties(target: Value = {}, source: Value): Value {
  const keys = keysOf(source);
  for (let i = 0; i < keys.length; i++) {
    if (hasOwn(source, keys[i])) $define(target, keys[i], source[keys[i]]);
  }
  return target;
}

export function $restProperties(target: Value = {}, source: Value, excludedKeys: Value[]): Value {
  requirePresent(source);
  const keys = keysOf(source);
  for (let i = 0; i < keys.length; i++) {
    if (!isAmong(keys[i], excludedKeys) && hasOwn(source, keys[i])) $define(target, keys[i], source[keys[i]]);
  }
  return target;
}

function isAmong(key: string, keys: Value[]): boolean {
  for (let i = 0; i < keys.length; i++) {
    if (`${keys[i]}` === key) return true;
  }
  return false;
}

export function requireEntry(entry: Value): void {
  if (!isObject(entry)) throwTypeError("an entry is not an object");
}

/** The own enumerable keys of any value. */
export function keysOf(value: Value): string[] {
  if (isObject(value)) {
    if (value.$tag !== undefined) $unsupported("listing the properties of a built-in object");
    return $keys(value);
  }
  const keys: string[] = [];
  if (typeof value === "string") {
    for (let i = 0; i < value.length; i++) $push(keys, `${i}`);
  }
  return keys;
}

function hasOwn(value: Value, key: string): boolean {
  // A built-in function has a `length` too, though reading it is unsupported.
  if (typeof value === "function" && key === "length") return true;
  if (isObject(value)) return $hasOwn(value, key);
  if (typeof value !== "string") return false;
  const index = +key >>> 0;
  return key === "length" || (index < value.length && key === `${index}`);
}

function toObject(value: Value): Value {
  if (isObject(value)) return value;
  return isNullish(value) ? {} : $unsupported("a primitive wrapped in an object");
}

function typeNameOf(value: Value): string {
  if (value === undefined) return "Undefined";
  if (value === null) return "Null";
  if ($isArray(value)) return "Array";
  if (typeof value === "object") return value.$tag ?? value.$typeName ?? "Object";
  if (typeof value === "function") return "Function";
  return typeof value === "string" ? "String" : typeof value === "number" ? "Number" : "Boolean";
}
