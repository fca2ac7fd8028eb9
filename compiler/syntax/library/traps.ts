// The internal methods of a proxy. Each calls a trap, and holds its answer to what the target has promised.
//
// A trap may revoke its proxy, so each method reads the target and the handler first.

import { isNullish, isObject, requireFunction, requireObject, throwTypeError } from "./arguments.ts";
import { Map, store } from "./collections.ts";
import {
  CONFIGURABLE,
  type Descriptor,
  fromDescriptor,
  GET,
  isCompatible,
  toDescriptor,
  WRITABLE,
} from "./descriptor.ts";
import { listOf } from "./function.ts";
import * as methods from "./internal-methods.ts";

export function targetOf(proxy: Value): Value {
  return proxy.$handler === null ? throwTypeError("the proxy has been revoked") : proxy.$target;
}

function trapOf(handler: Value, name: string): Callback | undefined {
  if (handler === null) throwTypeError("the proxy has been revoked");
  const trap = handler[name];
  if (isNullish(trap)) return undefined;
  requireFunction(trap);
  return trap;
}

function requireInvariant(holds: boolean): void {
  if (!holds) throwTypeError("the result of a proxy's trap contradicts its target");
}

export function prototypeOf({ $target: target, $handler: handler }: Value): Value {
  const trap = trapOf(handler, "getPrototypeOf");
  if (trap === undefined) return methods.prototypeOf(target);
  const prototype = $apply(trap, handler, [target]);
  methods.requirePrototype(prototype);
  requireInvariant(methods.isExtensible(target) || prototype === methods.prototypeOf(target));
  return prototype;
}

export function setPrototype({ $target: target, $handler: handler }: Value, prototype: Value): boolean {
  const trap = trapOf(handler, "setPrototypeOf");
  if (trap === undefined) return methods.setPrototype(target, prototype);
  if (!$apply(trap, handler, [target, prototype])) return false;
  requireInvariant(methods.isExtensible(target) || prototype === methods.prototypeOf(target));
  return true;
}

export function isExtensible({ $target: target, $handler: handler }: Value): boolean {
  const trap = trapOf(handler, "isExtensible");
  if (trap === undefined) return methods.isExtensible(target);
  const result = !!$apply(trap, handler, [target]);
  requireInvariant(result === methods.isExtensible(target));
  return result;
}

export function preventExtensions({ $target: target, $handler: handler }: Value): boolean {
  const trap = trapOf(handler, "preventExtensions");
  if (trap === undefined) return methods.preventExtensions(target);
  if (!$apply(trap, handler, [target])) return false;
  requireInvariant(!methods.isExtensible(target));
  return true;
}

export function ownDescriptor({ $target: target, $handler: handler }: Value, key: Key): Descriptor | undefined {
  const trap = trapOf(handler, "getOwnPropertyDescriptor");
  if (trap === undefined) return methods.ownDescriptor(target, key);
  const answer = $apply(trap, handler, [target, key]);
  requireInvariant(answer === undefined || isObject(answer));
  if (answer === undefined) {
    requireConcealable(target, key);
    return undefined;
  }
  const current = methods.ownDescriptor(target, key);
  const isExtensible = methods.isExtensible(target);
  const result = toDescriptor(answer).$completed();
  requireInvariant(isCompatible(isExtensible, result, current));
  requireNoFalsePromise(result, current);
  return result;
}

/** A proxy may call a property absent only if the target could lose it and get it back. */
function requireConcealable(target: Value, key: Key): void {
  const flags = methods.ownFlags(target, key);
  requireInvariant(flags === 0 || ((flags & CONFIGURABLE) !== 0 && methods.isExtensible(target)));
}

/** A proxy may call a property permanent, or constant, only if the target's is. */
function requireNoFalsePromise(claimed: Descriptor, current: Descriptor | undefined): void {
  if (current === undefined || current.$is(CONFIGURABLE)) requireInvariant(!claimed.$denies(CONFIGURABLE));
  else requireInvariant(!(current.$is(WRITABLE) && claimed.$denies(WRITABLE)));
}

export function defineOwn({ $target: target, $handler: handler }: Value, key: Key, wanted: Descriptor): boolean {
  const trap = trapOf(handler, "defineProperty");
  if (trap === undefined) return methods.defineOwn(target, key, wanted);
  if (!$apply(trap, handler, [target, key, fromDescriptor(wanted)])) return false;
  const current = methods.ownDescriptor(target, key);
  requireInvariant(isCompatible(methods.isExtensible(target), wanted, current));
  requireNoFalsePromise(wanted, current);
  return true;
}

export function has({ $target: target, $handler: handler }: Value, key: Key): boolean {
  const trap = trapOf(handler, "has");
  if (trap === undefined) return key in target;
  if ($apply(trap, handler, [target, key])) return true;
  requireConcealable(target, key);
  return false;
}

export function get({ $target: target, $handler: handler }: Value, key: Key, receiver: Value): Value {
  const trap = trapOf(handler, "get");
  if (trap === undefined) return methods.getWith(target, key, receiver);
  const value = $apply(trap, handler, [target, key, receiver]);
  const fixed = fixedDescriptor(target, key);
  if (fixed !== undefined) requireInvariant(fixed.$get !== undefined || $sameValue(value, fixed.$value));
  return value;
}

export function set({ $target: target, $handler: handler }: Value, key: Key, value: Value, receiver: Value): boolean {
  const trap = trapOf(handler, "set");
  if (trap === undefined) return methods.setWith(target, key, value, receiver);
  if (!$apply(trap, handler, [target, key, value, receiver])) return false;
  const fixed = fixedDescriptor(target, key);
  if (fixed === undefined) return true;
  requireInvariant(fixed.$has(GET) ? fixed.$set !== undefined : $sameValue(value, fixed.$value));
  return true;
}

/** The target's property, if it can never change. */
function fixedDescriptor(target: Value, key: Key): Descriptor | undefined {
  if (!$isProxy(target) && ($attributes(target, key) & (CONFIGURABLE | WRITABLE)) !== 0) return undefined;
  const current = methods.ownDescriptor(target, key);
  return current === undefined || current.$is(CONFIGURABLE | WRITABLE) ? undefined : current;
}

export function deleteOwn({ $target: target, $handler: handler }: Value, key: Key): boolean {
  const trap = trapOf(handler, "deleteProperty");
  if (trap === undefined) return methods.deleteOwn(target, key);
  if (!$apply(trap, handler, [target, key])) return false;
  requireConcealable(target, key);
  return true;
}

export function ownKeys({ $target: target, $handler: handler }: Value): Key[] {
  const trap = trapOf(handler, "ownKeys");
  if (trap === undefined) return methods.ownKeys(target);
  const keys = listOf($apply(trap, handler, [target]), true);
  const listed = new Map();
  for (let i = 0; i < keys.length; i++) store(listed, keys[i], true);
  requireInvariant(listed.$size === keys.length);
  const isExtensible = methods.isExtensible(target);
  const actual = methods.ownKeys(target);
  let isComplete = true;
  for (let i = 0; i < actual.length; i++) {
    const flags = methods.ownFlags(target, actual[i]);
    const isRequired = !isExtensible || (flags !== 0 && (flags & CONFIGURABLE) === 0);
    if (isRequired && listed.$find(actual[i], $hash(actual[i])) < 0) isComplete = false;
  }
  requireInvariant(isComplete && (isExtensible || keys.length === actual.length));
  return keys;
}

export function call({ $target: target, $handler: handler }: Value, receiver: Value, values: Value[]): Value {
  const trap = trapOf(handler, "apply");
  return trap === undefined ? $apply(target, receiver, values) : $apply(trap, handler, [target, receiver, values]);
}

export function construct({ $target: target, $handler: handler }: Value, values: Value[], newTarget: Value): Value {
  const trap = trapOf(handler, "construct");
  if (trap === undefined) return $construct(target, values, newTarget);
  const result = $apply(trap, handler, [target, values, newTarget]);
  requireObject(result);
  return result;
}
