// The helpers behind sloppy mode.

import { isNullish, isObject, requirePresent, toKey } from "./arguments.ts";
import { ACCESSOR, fromDescriptor, GET, PRESENT, toDescriptor, VALUE, WRITABLE } from "./descriptor.ts";
import { ReferenceError } from "./error.ts";
import { globalThis } from "./global-object.ts";
import { defineOwn, deleteOwn, isNumeric, ownDescriptor, setWith } from "./internal-methods.ts";
import { toObject } from "./wrapper.ts";

export function $sloppyThis(primitive: Value): Value {
  return isNullish(primitive) ? globalThis : toObject(primitive);
}

/** A store by ECMAScript's steps, as the oracle makes it. */
export function $sloppySet(target: Value, key: Value, value: Value): void {
  setWith(toObject(target), toKey(key), value, target);
}

export function $keyFor(target: Value, key: Value): Key {
  requirePresent(target);
  return toKey(key);
}

/** Compiled code has made a strict store, which threw. Throws that again, unless the store was only refused. */
export function $excuseRefusal(target: Value, key: Value, error: Value): void {
  if (isNullish(target) || !wasRefused(target, toKey(key), error)) throw error;
}

function wasRefused(target: Value, key: Key, error: Value): boolean {
  for (let holder = toObject(target); holder !== null; holder = $prototypeOf(holder)) {
    if ($isProxy(holder)) return isObject(error) && error.$refusedTo === target;
    if ($isTyped(holder) && (key === "length" || isNumeric(key))) return key === "length";
    const attributes = $attributes(holder, key);
    if ((attributes & ACCESSOR) !== 0) return $setter(holder, key) === undefined;
    if (attributes !== 0 && (attributes & WRITABLE) === 0) return true;
    // An array's `length` throws what its conversion does, and is refused at an element that must stay.
    if (attributes !== 0 && holder === target) return $isArray(target) && $restriction(target) > 1;
    if (attributes !== 0) break;
  }
  return true;
}

export function $sloppyDelete(target: Value, key: Value): boolean {
  return deleteOwn(toObject(target), toKey(key));
}

export function $sloppyWriteGlobal(name: string, value: Value): void {
  setWith(globalThis, name, value, globalThis);
}

export function $withObject(value: Value): Value {
  return toObject(value);
}

export function $withHas(object: Value, name: string): boolean {
  if (!(name in object)) return false;
  const unscopables = object[Symbol.unscopables];
  return !isObject(unscopables) || !unscopables[name];
}

/** For strict code, which may not bring back a name that has left the object since it was found there. */
export function $strictWith(object: Value, name: string): Value {
  const get = (): Value => object[name];
  const set = (value: Value): void => {
    if (!(name in object)) throw new ReferenceError(`${name} is not defined`);
    object[name] = value;
  };
  const holder = $newBareObject();
  $redefine(holder, name, PRESENT | ACCESSOR, get, set);
  return holder;
}

/** Ties the elements of `arguments` to the parameters. Each link is a getter and a setter. */
export function $mappedArguments(object: Value, links: (Callback[] | undefined)[]): Value {
  const linked = $newBareObject();
  for (let i = 0; i < links.length && i < object.length; i++) linked[i] = links[i];
  const refreshed = (key: Key): Value => {
    if (linked[key] !== undefined) object[key] = linked[key][0]();
    return object;
  };
  const handler = $newBareObject();
  handler.get = (_: Value, key: Key, receiver: Value) => $getWith(refreshed(key), key, receiver);
  handler.getOwnPropertyDescriptor = (_: Value, key: Key) => {
    const found = ownDescriptor(refreshed(key), key);
    return found === undefined ? undefined : fromDescriptor(found);
  };
  handler.defineProperty = (_: Value, key: Key, attributes: Value) => {
    const wanted = toDescriptor(attributes);
    if (!defineOwn(refreshed(key), key, wanted)) return false;
    if (wanted.$has(VALUE)) linked[key]?.[1](wanted.$value);
    if (($attributes(object, key) & WRITABLE) === 0 || wanted.$has(GET)) linked[key] = undefined;
    return true;
  };
  handler.deleteProperty = (_: Value, key: Key) => deleteOwn(object, key) && delete linked[key];
  const proxy = $newBareObject();
  proxy.$isArguments = true;
  proxy.$target = object;
  proxy.$handler = handler;
  $makeProxy(proxy);
  return proxy;
}
