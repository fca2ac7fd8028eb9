// `Reflect`.

import { requireConstructor, requireFunction, requireObject, toKey } from "./arguments.ts";
import { fromDescriptor, toDescriptor } from "./descriptor.ts";
import { listOf } from "./function.ts";
import * as methods from "./internal-methods.ts";

export const Reflect = {
  [Symbol.toStringTag]: "Reflect",

  apply(target: Value, receiver: Value, values: Value): Value {
    requireFunction(target);
    return $apply(target, receiver, listOf(values, false));
  },

  construct(target: Value, values: Value, ...rest: Value[]): Value {
    const newTarget = rest.length === 0 ? target : rest[0];
    requireConstructor(target);
    requireConstructor(newTarget);
    const list = listOf(values, false);
    // A few built-ins refuse their arguments before they ask `newTarget` for its prototype.
    if (newTarget !== target && "$refuseEarly" in target) target.$refuseEarly(list);
    return $construct(target, list, newTarget);
  },

  defineProperty(target: Value, key: Value, descriptor: Value): boolean {
    requireObject(target);
    return methods.defineOwn(target, toKey(key), toDescriptor(descriptor));
  },

  deleteProperty(target: Value, key: Value): boolean {
    requireObject(target);
    return methods.deleteOwn(target, toKey(key));
  },

  get(target: Value, key: Value, ...rest: Value[]): Value {
    requireObject(target);
    return methods.getWith(target, toKey(key), rest.length === 0 ? target : rest[0]);
  },

  getOwnPropertyDescriptor(target: Value, key: Value): Value {
    requireObject(target);
    return fromDescriptor(methods.ownDescriptor(target, toKey(key)));
  },

  getPrototypeOf(target: Value): Value {
    requireObject(target);
    return methods.prototypeOf(target);
  },

  has(target: Value, key: Value): boolean {
    return key in target;
  },

  isExtensible(target: Value): boolean {
    requireObject(target);
    return methods.isExtensible(target);
  },

  ownKeys(target: Value): Key[] {
    requireObject(target);
    return methods.ownKeys(target);
  },

  preventExtensions(target: Value): boolean {
    requireObject(target);
    return methods.preventExtensions(target);
  },

  set(target: Value, key: Value, value: Value, ...rest: Value[]): boolean {
    requireObject(target);
    return methods.setWith(target, toKey(key), value, rest.length === 0 ? target : rest[0]);
  },

  setPrototypeOf(target: Value, prototype: Value): boolean {
    requireObject(target);
    methods.requirePrototype(prototype);
    return methods.setPrototype(target, prototype);
  },
};
