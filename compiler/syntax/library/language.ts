// The helpers behind the language's own constructs. The compiler and the oracle call them; no program can name them.

import { isNullish, isObject, requireObject, requirePresent, throwTypeError, toKey } from "./arguments.ts";
import { Array } from "./array.ts";
import {
  ACCESSOR,
  CONFIGURABLE,
  dataDescriptor,
  ENUMERABLE,
  forbidden,
  GET,
  halfDescriptor,
  openDescriptor,
  PRESENT,
  SET,
  WRITABLE,
} from "./descriptor.ts";
import { copiedAtOnce } from "./elements.ts";
import { ReferenceError, TypeError } from "./error.ts";
import { Function, hasInstance } from "./function.ts";
import { globalThis } from "./global-object.ts";
import { FROZEN } from "./integrity.ts";
import { defineOrThrow, inheritsFrom, ownFlags, prototypeOf, setWith } from "./internal-methods.ts";
import { ArrayCursor, ArrayIterator, ArrayValues, type Cursor, protocolCursor } from "./iterator.ts";
import { inheritedKeys, isEnumerable, keysOf, keysToCopy } from "./keys.ts";
import { Object } from "./object.ts";
import * as traps from "./traps.ts";
import { toObject } from "./wrapper.ts";

// Iteration.

/** Whether `value` is an array whose elements, read by index, are what its iterator would give. */
export function $iteratesByIndex(value: Value): boolean {
  if (!$isArray(value) || !$hasPlainElements(value) || !$isOriginal(value, Symbol.iterator)) return false;
  if ($isOriginal(ArrayIterator.prototype, "next") && $isOriginal(ArrayIterator.prototype, "return")) return true;
  return false;
}

/** Starts to iterate over what is not read by index. `closes` says whether the caller will call `$close`. */
export function $cursorOf(value: Value, closes: boolean): Cursor {
  if (isNullish(value)) throwTypeError("the value is not iterable");
  if ($hasSymbols() && $isArray(value) && $isPristine(value)) return new ArrayCursor(value);
  if ($hasSymbols()) return protocolCursor($apply(value[Symbol.iterator], value, []), closes);
  if (value.$cursor === undefined) throwTypeError("the value is not iterable");
  return value.$cursor(closes);
}

/**
 * The keys that `for...in` visits in any value. The loop skips those that have gone by their turn, and in a
 * program that reflects asks `$isStillIn` about each.
 */
export function $keysIn(value: Value): string[] {
  if ($reflects()) return isNullish(value) ? [] : inheritedKeys(value);
  // A class inherits its parent's static fields, which are enumerable.
  if (typeof value === "function") $unsupported("for...in over a function");
  return keysOf(value);
}

/** Whether `for...in` over any value still visits one of its keys. Only now, as in V8, is a proxy asked about it. */
export function $isStillIn(value: Value, key: string): boolean {
  for (let holder = toObject(value); holder !== null; holder = prototypeOf(holder)) {
    const flags = $isProxy(holder) ? ownFlags(holder, key) : $hasOwn(holder, key) ? ENUMERABLE : 0;
    if (flags !== 0) return (flags & ENUMERABLE) !== 0;
  }
  return false;
}

// Spread and rest.

/** Whether it has appended all that is left of an array that is read by index. */
export function $appendedAtOnce(target: Value[], source: Value[], first: number): boolean {
  return copiedAtOnce(target, target.length, source, first, source.length - first);
}

/** `{ ...source }`. Returns the target, which it makes if that is `undefined`. */
export function $copyProperties(target: Value = {}, source: Value): Value {
  if ($copyPlain(target, source) || $copyEntries(target, source, false, undefined)) return target;
  const keys = $hasSymbols() ? keysToCopy(source, true) : keysOf(source);
  for (let i = 0; i < keys.length; i++) {
    if (isEnumerable(source, keys[i])) $define(target, keys[i], source[keys[i]]);
  }
  return target;
}

/** `{ a, ...rest } = source`, likewise. The excluded keys are primitives. */
export function $restProperties(target: Value = {}, source: Value, excludedKeys: Value[]): Value {
  requirePresent(source);
  if ($copyEntries(target, source, false, excludedKeys)) return target;
  const keys = $hasSymbols() ? keysToCopy(source, true) : keysOf(source);
  for (let i = 0; i < keys.length; i++) {
    if (!isAmong(keys[i], excludedKeys) && isEnumerable(source, keys[i])) $define(target, keys[i], source[keys[i]]);
  }
  return target;
}

function isAmong(key: Key, keys: Value[]): boolean {
  for (let i = 0; i < keys.length; i++) {
    if (toKey(keys[i]) === key) return true;
  }
  return false;
}

// Functions and classes.

/** `value instanceof kind`, for any two values. */
export function $instanceOf(value: Value, kind: Value): boolean {
  // Such a function has the `Symbol.hasInstance` of all functions, and a bound one has no `prototype`.
  const prototype = typeof kind === "function" && $isPristine(kind) ? kind.prototype : undefined;
  if (isObject(prototype)) return isObject(value) && inheritsFrom(value, prototype);
  requireObject(kind);
  const test = kind[Symbol.hasInstance];
  // That of all functions can be neither replaced nor redefined.
  if (test === Function.prototype[Symbol.hasInstance]) return hasInstance(kind, value);
  if (!isNullish(test)) return !!$apply(test, kind, [value]);
  return typeof kind === "function" ? hasInstance(kind, value) : throwTypeError("the class is not callable");
}

/** Gives back the `prototype` of a `new.target` that is a proxy. For want of one, ECMAScript asks the proxy's target. */
export function $requireRealm(proxy: Value, prototype: Value): Value {
  if (!isObject(prototype) && proxy.$handler === null) throwTypeError("the proxy is revoked");
  return prototype;
}

/** The `arguments` of a call, from an array of all its values. */
export function $makeArguments(all: Value[]): Value {
  return argumentsWith(all, PRESENT | ACCESSOR, forbidden);
}

/** What compiled code keeps in place of `arguments`, until the program could tell. */
class DeferredArguments {
  declare $all: Value[];
  $object: Value = undefined;

  constructor(all: Value[]) {
    this.$all = all;
  }
}

export function $deferArguments(all: Value[]): DeferredArguments {
  return new DeferredArguments(all);
}

export function $argumentsIn(deferred: DeferredArguments): Value {
  if (deferred.$object === undefined) deferred.$object = $makeArguments(deferred.$all);
  return deferred.$object;
}

export function $argumentCount(deferred: DeferredArguments): Value {
  return deferred.$object === undefined ? deferred.$all.length : deferred.$object.length;
}

export function $argumentAt(deferred: DeferredArguments, key: Value): Value {
  if (deferred.$object === undefined && typeof key === "number" && key >>> 0 === key) {
    if (key < deferred.$all.length) return deferred.$all[key];
    if ($isPristine(Object.prototype)) return undefined;
  }
  return $argumentsIn(deferred)[key];
}

/** `method` is what `target.apply` gave. */
export function $applyToArguments(method: Value, target: Value, receiver: Value, deferred: DeferredArguments): Value {
  const isUsual =
    deferred.$object === undefined && $isPristine(Function.prototype) && method === Function.prototype.apply;
  return $apply(method, target, [receiver, isUsual ? deferred.$all : $argumentsIn(deferred)]);
}

/** The same as `$makeArguments` for a sloppy function, from a strict one's. */
export function $sloppyArguments(all: Value[], callee: Value): Value {
  return argumentsWith(all, PRESENT | WRITABLE | CONFIGURABLE, callee);
}

function argumentsWith(all: Value[], attributesOfCallee: number, callee: Value): Value {
  const object: Value = {};
  object.$isArguments = true;
  for (let i = 0; i < all.length; i++) $define(object, i, all[i]);
  $defineHidden(object, "length", all.length);
  $redefine(object, "callee", attributesOfCallee, callee, callee);
  $redefine(object, Symbol.iterator, PRESENT | WRITABLE | CONFIGURABLE, arrayValues(), undefined);
  return object;
}

/** `Array.prototype.values`, or a function like it if the program has put its own there. */
function arrayValues(): Value {
  const method: Value = Array.prototype.values;
  return typeof method === "function" && $sourceOf(method) === null ? method : values;
}

function values(this: Value): ArrayValues {
  return new ArrayValues(toObject(this));
}

/** Names a function or class after a primitive key, unless it has a `name` of its own making. Returns it. */
export function $nameFunction(definition: Value, key: Value): Value {
  const isNameless = $attributes(definition, "name") === (PRESENT | CONFIGURABLE) && definition.name === "";
  if (isNameless) $defineHidden(definition, "name", nameFor(key));
  return definition;
}

function nameFor(key: Value): string {
  if (typeof key !== "symbol") return `${key}`;
  const description = $description(key);
  return description === undefined ? "" : `[${description}]`;
}

/** Names a method (role 0), a getter (1) or a setter (2) after a primitive key, and defines it on `home`. */
export function $defineMember(home: Value, key: Value, method: Value, role: number, isEnumerable: boolean): void {
  $defineHidden(method, "name", (role === 0 ? "" : role === 1 ? "get " : "set ") + nameFor(key));
  const flags = isEnumerable ? CONFIGURABLE | ENUMERABLE : CONFIGURABLE;
  if (role === 0) defineOrThrow(home, toKey(key), dataDescriptor(method, flags | WRITABLE));
  else defineOrThrow(home, toKey(key), halfDescriptor(role === 1 ? GET : SET, method, flags));
}

/** `super[key] = value`. `parent` is the prototype of the method's home, or `null`; `receiver` is `this`. */
export function $setSuper(parent: Value, key: Value, value: Value, receiver: Value, isSloppy: boolean): void {
  requirePresent(parent);
  requireDone(setWith(parent, toKey(key), value, receiver) || isSloppy);
}

/** What a tagged template gives its tag, from two fresh arrays. */
export function $templateStrings(cooked: Value[], raw: string[]): Value[] {
  $restrict(raw, FROZEN);
  $defineHidden(cooked, "raw", raw);
  $restrict(cooked, FROZEN);
  return cooked;
}

// Names that only a run can find.

/** The global `name`. One that is missing throws, unless it is the operand of `typeof`. */
export function $readGlobal(name: string, isForTypeof: boolean): Value {
  if (!isForTypeof) requireGlobal(name);
  return globalThis[name];
}

/** `name = value`, which cannot make a global. */
export function $writeGlobal(name: string, value: Value): void {
  requireGlobal(name);
  globalThis[name] = value;
}

/** `object.method`, as a function that keeps its `this`. */
export function $methodOf(object: Value, read: Callback): Value {
  const method = read(object);
  return typeof method === "function" ? (...values: Value[]) => $apply(method, object, values) : method;
}

/** What an assignment to an import stores into. */
export function $readOnly(value: Value): Value {
  const holder = { value };
  $restrict(holder, FROZEN);
  return holder;
}

export function $globalObject(): Value {
  return globalThis;
}

function requireGlobal(name: string): void {
  if (!(name in globalThis)) $throwNotDefined(name);
}

export function $throwNotDefined(name: string): never {
  throw new ReferenceError(`${name} is not defined`);
}

// What operators do on meeting a proxy. A key is a primitive, and a refusal throws.

export function $proxyGet(proxy: Value, key: Value, receiver: Value): Value {
  return traps.get(proxy, toKey(key), receiver);
}

export function $proxySet(proxy: Value, key: Value, value: Value, receiver: Value): void {
  if (traps.set(proxy, toKey(key), value, receiver)) return;
  const error: Value = new TypeError("the property cannot be changed");
  error.$refusedTo = receiver;
  throw error;
}

export function $proxyHas(proxy: Value, key: Value): boolean {
  return traps.has(proxy, toKey(key));
}

export function $proxyDelete(proxy: Value, key: Value): void {
  requireDone(traps.deleteOwn(proxy, toKey(key)));
}

/** What `$define` and a class's field do. */
export function $proxyDefine(proxy: Value, key: Value, value: Value): void {
  requireDone(traps.defineOwn(proxy, toKey(key), openDescriptor(value)));
}

function requireDone(isDone: boolean): void {
  if (!isDone) throwTypeError("the property cannot be changed");
}
