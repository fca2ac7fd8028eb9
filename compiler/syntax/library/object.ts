// `Object` and the methods of plain objects.

import {
  isArray,
  isNullish,
  isObject,
  requireFunction,
  requireObject,
  requirePresent,
  throwTypeError,
  toKey,
} from "./arguments.ts";
import {
  CONFIGURABLE,
  type Descriptor,
  ENUMERABLE,
  fromDescriptor,
  GET,
  halfDescriptor,
  revealed,
  SET,
  toDescriptor,
  WRITABLE,
} from "./descriptor.ts";
import { Error } from "./error.ts";
import { CLOSED, FROZEN, lacksFlags, restrict, SEALED } from "./integrity.ts";
import {
  defineOrThrow,
  inheritsFrom,
  isExtensible,
  ownDescriptor,
  ownFlags,
  ownKeys,
  prototypeOf,
  requirePrototype,
  setPrototype,
} from "./internal-methods.ts";
import { hasOwn, isEnumerable, keysOf, keysOfType, keysToCopy } from "./keys.ts";
import { $cursorOf, $iteratesByIndex } from "./language.ts";
import { primitiveIn, toObject } from "./wrapper.ts";

export class Object {
  constructor(value: Value) {
    if (new.target === Object) return isNullish(value) ? {} : toObject(value);
  }

  static $call(value: Value): Value {
    return isNullish(value) ? {} : toObject(value);
  }

  // Making and copying.

  static assign(target: Value, ...sources: Value[]): Value {
    const object = toObject(target);
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i];
      // Without reflection, the only setter that a literal inherits is `__proto__`, which `$copyPlain` leaves alone.
      if (!$reflects() && isObject(source) && $copyPlain(object, source)) continue;
      if (isObject(object) && $copyEntries(object, source, true, undefined)) continue;
      const keys = $hasSymbols() ? keysToCopy(source, true) : keysOf(source);
      for (let j = 0; j < keys.length; j++) {
        if (isEnumerable(source, keys[j])) object[keys[j]] = source[keys[j]];
      }
    }
    return object;
  }

  static create(prototype: Value, properties: Value): Value {
    if (prototype === null && properties === undefined) return $newBareObject();
    if (!$reflects()) return $unsupported("Object.create of anything but null, under another name");
    requirePrototype(prototype);
    const object = $createObject(prototype);
    if (properties !== undefined) defineAll(object, properties);
    return object;
  }

  static fromEntries(entries: Value): Value {
    const object = {};
    if ($hasSymbols() ? $iteratesByIndex(entries) : $isArray(entries)) {
      for (const entry of entries) addEntry(object, entry);
      return object;
    }
    const cursor: Value = $cursorOf(entries, true);
    try {
      while (cursor.$step()) addEntry(object, cursor.$value);
    } catch (error) {
      // Unlike ECMAScript, Node closes the iterator even if that is what threw.
      cursor.$done = false;
      cursor.$close(true);
      throw error;
    }
    return object;
  }

  static groupBy(items: Value, keyOf: Callback): Value {
    requireFunction(keyOf);
    const groups = $newBareObject();
    let index = 0;
    for (const item of items) {
      const key = toKey(keyOf(item, index++));
      if ($hasOwn(groups, key)) $push(groups[key], item);
      else $define(groups, key, [item]);
    }
    return groups;
  }

  // Listing.

  static keys(object: Value): string[] {
    requirePresent(object);
    return keysOf(object);
  }

  static values(object: Value): Value[] {
    requirePresent(object);
    const values: Value[] = [];
    if ($pushValues(values, object)) return values;
    const keys = $reflects() ? keysToCopy(object, false) : keysOf(object);
    for (let i = 0; i < keys.length; i++) {
      if (isEnumerable(object, keys[i])) $push(values, object[keys[i]]);
    }
    return values;
  }

  static entries(object: Value): Value[] {
    requirePresent(object);
    const keys = $reflects() ? keysToCopy(object, false) : keysOf(object);
    const entries: Value[] = [];
    for (let i = 0; i < keys.length; i++) {
      if (isEnumerable(object, keys[i])) $push(entries, [keys[i], object[keys[i]]]);
    }
    return entries;
  }

  static getOwnPropertyNames(object: Value): string[] {
    return keysOfType(toObject(object), "string");
  }

  static getOwnPropertySymbols(object: Value): symbol[] {
    return keysOfType(toObject(object), "symbol");
  }

  static hasOwn(object: Value, key: Value): boolean {
    requirePresent(object);
    return hasOwn(object, toKey(key));
  }

  // Descriptors.

  static defineProperty(object: Value, key: Value, descriptor: Value): Value {
    requireObject(object);
    defineOrThrow(object, toKey(key), toDescriptor(descriptor));
    return object;
  }

  static defineProperties(object: Value, properties: Value): Value {
    requireObject(object);
    defineAll(object, properties);
    return object;
  }

  static getOwnPropertyDescriptor(object: Value, key: Value): Value {
    return fromDescriptor(ownDescriptor(toObject(object), toKey(key)));
  }

  static getOwnPropertyDescriptors(value: Value): Value {
    const object = toObject(value);
    const keys = ownKeys(object);
    const descriptors = {};
    for (let i = 0; i < keys.length; i++) {
      const descriptor = ownDescriptor(object, keys[i]);
      if (descriptor !== undefined) $define(descriptors, keys[i], fromDescriptor(descriptor));
    }
    return descriptors;
  }

  // Prototypes.

  static getPrototypeOf(object: Value): Value {
    return prototypeOf(toObject(object));
  }

  static setPrototypeOf(object: Value, prototype: Value): Value {
    requirePresent(object);
    requirePrototype(prototype);
    reparent(object, prototype);
    return object;
  }

  // Integrity.

  static preventExtensions(value: Value): Value {
    restrict(value, CLOSED);
    return value;
  }

  static seal(value: Value): Value {
    restrict(value, SEALED);
    return value;
  }

  static freeze(value: Value): Value {
    restrict(value, FROZEN);
    return value;
  }

  static isExtensible(value: Value): boolean {
    return $reflects() ? isExtensible(value) : $isExtensible(value);
  }

  static isSealed(value: Value): boolean {
    return lacksFlags(value, CONFIGURABLE);
  }

  static isFrozen(value: Value): boolean {
    return lacksFlags(value, CONFIGURABLE | WRITABLE);
  }

  static is(a: Value, b: Value): boolean {
    return $sameValue(a, b);
  }

  hasOwnProperty(key: Value): boolean {
    const name = toKey(key);
    requirePresent(this);
    return hasOwn(this, name);
  }

  propertyIsEnumerable(this: Value, key: Value): boolean {
    const name = toKey(key);
    requirePresent(this);
    if (!isObject(this)) return name !== "length" && hasOwn(this, name);
    return (($reflects() ? ownFlags(this, name) : $attributes(this, name)) & ENUMERABLE) !== 0;
  }

  isPrototypeOf(value: Value): boolean {
    return isObject(value) && inheritsFrom(value, toObject(this));
  }

  toString(): string {
    return describe(this);
  }

  toLocaleString(): Value {
    return this.toString();
  }

  valueOf(): Value {
    return toObject(this);
  }

  get __proto__(): Value {
    return prototypeOf(toObject(this));
  }

  set __proto__(prototype: Value) {
    requirePresent(this);
    if (prototype === null || isObject(prototype)) reparent(this, prototype);
  }

  __defineGetter__(key: Value, getter: Value): void {
    defineHalf(toObject(this), key, GET, getter);
  }

  __defineSetter__(key: Value, setter: Value): void {
    defineHalf(toObject(this), key, SET, setter);
  }

  __lookupGetter__(key: Value): Value {
    return revealed(inheritedDescriptor(toObject(this), toKey(key))?.$get);
  }

  __lookupSetter__(key: Value): Value {
    return revealed(inheritedDescriptor(toObject(this), toKey(key))?.$set);
  }
}

export function requireEntry(entry: Value): void {
  if (!isObject(entry)) throwTypeError("an entry is not an object");
}

function reparent(value: Value, prototype: Value): void {
  if (isObject(value) && !setPrototype(value, prototype)) throwTypeError("the prototype cannot be changed");
}

/** Reads every descriptor before it defines the first. */
function defineAll(object: Value, properties: Value): void {
  const source = toObject(properties);
  const candidates = keysToCopy(source, true);
  const keys: Key[] = [];
  const descriptors: Descriptor[] = [];
  for (let i = 0; i < candidates.length; i++) {
    if (!isEnumerable(source, candidates[i])) continue;
    $push(keys, candidates[i]);
    $push(descriptors, toDescriptor(source[candidates[i]]));
  }
  for (let i = 0; i < keys.length; i++) defineOrThrow(object, keys[i], descriptors[i]);
}

function defineHalf(object: Value, key: Value, half: number, method: Value): void {
  requireFunction(method);
  defineOrThrow(object, toKey(key), halfDescriptor(half, method, ENUMERABLE | CONFIGURABLE));
}

function inheritedDescriptor(object: Value, key: Key): Descriptor | undefined {
  for (let holder = object; holder !== null; holder = prototypeOf(holder)) {
    const descriptor = ownDescriptor(holder, key);
    if (descriptor !== undefined) return descriptor;
  }
  return undefined;
}

/** `Object.prototype.toString`. */
export function describe(value: Value): string {
  if (value === undefined) return "[object Undefined]";
  if (value === null) return "[object Null]";
  const subject = $reflects() ? toObject(value) : value;
  const kind = kindOf(subject);
  const tag = subject[Symbol.toStringTag];
  return `[object ${typeof tag === "string" ? tag : kind}]`;
}

function kindOf(value: Value): string {
  if ($reflects() ? isArray(value) : $isArray(value)) return "Array";
  if (typeof value === "function") return "Function";
  if (value instanceof Error) return "Error";
  if ($hasSymbols() && isObject(value) && "$time" in value) return "Date";
  if ($hasSymbols() && isObject(value) && "$pattern" in value) return "RegExp";
  if ($reflects() && "$isArguments" in value) return "Arguments";
  const primitive = $reflects() ? primitiveIn(value) : value;
  if (typeof primitive === "string") return "String";
  return typeof primitive === "number" ? "Number" : typeof primitive === "boolean" ? "Boolean" : "Object";
}

function addEntry(object: Value, entry: Value): void {
  requireEntry(entry);
  const key = entry[0];
  const value = entry[1];
  $define(object, toKey(key), value);
}
