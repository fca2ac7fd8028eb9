// A module's namespace: a proxy that asks a getter for each value, and keeps its target in step.

import { isObject } from "./arguments.ts";
import { ENUMERABLE, fromDescriptor, PRESENT, toDescriptor, VALUE, WRITABLE } from "./descriptor.ts";
import { CLOSED } from "./integrity.ts";
import { defineOwn, ownDescriptor } from "./internal-methods.ts";
import { sort } from "./sort.ts";

/** Only `util.inspect` can print one. */
class Exports {
  get $tag(): string {
    return "Module";
  }
}

export function $namespace(names: string[], getters: Callback[]): Value {
  const target: Value = new Exports();
  const byName = $newBareObject();
  $setPrototype(target, null);
  for (let i = 0; i < names.length; i++) {
    $redefine(target, names[i], PRESENT | ENUMERABLE | WRITABLE, undefined, undefined);
    byName[names[i]] = getters[i];
  }
  $redefine(target, Symbol.toStringTag, PRESENT, "Module", undefined);
  $restrict(target, CLOSED);
  const refreshed = (key: Key): Value => {
    if (byName[key] !== undefined) target[key] = byName[key]();
    return target;
  };
  const handler = $newBareObject();
  handler.get = (_: Value, key: Key) => refreshed(key)[key];
  handler.set = () => false;
  handler.getOwnPropertyDescriptor = (_: Value, key: Key) => {
    const found = ownDescriptor(refreshed(key), key);
    return found === undefined ? undefined : fromDescriptor(found);
  };
  handler.defineProperty = (_: Value, key: Key, attributes: Value) => {
    const wanted = toDescriptor(attributes);
    const changes = wanted.$has(VALUE) && !$sameValue(wanted.$value, refreshed(key)[key]);
    return !(typeof key === "string" && (changes || wanted.$denies(WRITABLE))) && defineOwn(target, key, wanted);
  };
  const proxy = $newBareObject();
  proxy.$isNamespace = true;
  proxy.$target = target;
  proxy.$handler = handler;
  $makeProxy(proxy);
  return proxy;
}

/** That of a CommonJS module has the keys of its `exports`, where Node has those that it can see in the text. */
export function $commonNamespace(exports: Value, hasMembers: boolean): Value {
  const names = hasMembers ? ["default", "module.exports"] : ["default"];
  const keys = hasMembers && isObject(exports) && !$isProxy(exports) ? $keys(exports) : [];
  for (let i = 0; i < keys.length; i++) {
    if (keys[i] !== "default") $push(names, keys[i]);
  }
  return sortedNamespace(names, (name) => (name === "default" || name === "module.exports" ? exports : exports[name]));
}

/** `require` marks the namespace of a module with a default export, for the sake of transpiled code. */
export function $requiredNamespace(namespace: Value): Value {
  if (!("default" in namespace) || "__esModule" in namespace) return namespace;
  const read = (name: string): Value => name === "__esModule" || namespace[name];
  return (namespace.$required ??= sortedNamespace(["__esModule", ...$keys(namespace.$target)], read));
}

function sortedNamespace(names: string[], read: (name: string) => Value): Value {
  sort(names, (a: string, b: string) => (a < b ? -1 : 1));
  const getters: Callback[] = [];
  for (let i = 0; i < names.length; i++) $push(getters, () => read(names[i]));
  return $namespace(names, getters);
}
