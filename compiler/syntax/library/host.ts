// What Node's modules, which are ordinary code, cannot say for themselves.

import { isObject } from "./arguments.ts";
import type { DataView } from "./data-view.ts";
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, PRESENT, WRITABLE } from "./descriptor.ts";
import { Error } from "./error.ts";
import { isEnumerable, keysOfType } from "./keys.ts";
import { provide } from "./provided.ts";
import { systemError } from "./system.ts";
import { isTypedArray } from "./typed-steps.ts";

export function $provide(name: string, value: Value): void {
  provide(name, value);
}

export function $system(call: number, a: Value, b: Value, c: Value, d: Value): number {
  return $systemCall(call, a, b, c, d);
}

export function $systemError(errno: number, call: string, path?: string, destination?: string): Value {
  return systemError(errno, call, path, destination);
}

export function $writeText(stream: 1 | 2, text: string): void {
  $write(stream, text);
}

export function $utf8Text(bytes: Value, start: number, end: number): string {
  return $decodeUtf8($requireNative(bytes), start, end);
}

export function $utf8Bytes(text: string, room: Value): number {
  return $encodeUtf8(text, $requireNative(room));
}

export function $requireNative(bytes: Value): Value {
  return $isTyped(bytes) ? bytes : $unsupported("passing Node's modules bytes in a buffer that may shrink");
}

/** A method of `DataView` for `Buffer`, which would make every program with buffers one with big integers by naming it. */
export function $bigAccessor(isSigned: boolean, writes: boolean): Callback {
  return function (this: DataView, offset: number, ...rest: Value[]): Value {
    if (writes) return this.setBigInt64(offset, rest[0], rest[1]);
    return isSigned ? this.getBigInt64(offset, rest[0]) : this.getBigUint64(offset, rest[0]);
  };
}

/** Those that are enumerable. A program that names a way to list all keys would have to carry all of each built-in. */
export function $symbolsOf(object: Value): symbol[] {
  const [all, listed] = [keysOfType(object, "symbol"), [] as symbol[]];
  for (let i = 0; i < all.length; i++) {
    if (isEnumerable(object, all[i])) $push(listed, all[i]);
  }
  return listed;
}

export function $stop(feature: string): never {
  return $unsupported(feature);
}

/** For a function that we lack, which a package may pass around or extend without calling it. */
export function $standIn(feature: string): Value {
  const standIn = function (): never {
    return $unsupported(feature);
  };
  $defineHidden(standIn, "prototype", {});
  return standIn;
}

/** The same for an object. */
export function $standInObject(feature: string): Value {
  const proxy = $newBareObject();
  proxy.$target = $newBareObject();
  proxy.$handler = $newBareObject();
  const traps = ["get", "set", "has", "ownKeys", "defineProperty", "deleteProperty", "getOwnPropertyDescriptor"];
  for (let i = 0; i < traps.length; i++) proxy.$handler[traps[i]] = (): never => $unsupported(feature);
  $makeProxy(proxy);
  return proxy;
}

export function $hostObject(
  module: string,
  object: Value,
  ownNames: string[],
  lackingFunctions: string[],
  lackingValues: string[],
): Value {
  for (let i = 0; i < ownNames.length; i++) object[ownNames[i]] = object;
  for (let i = 0; i < lackingFunctions.length; i++) {
    object[lackingFunctions[i]] = $standIn(`\`${lackingFunctions[i]}\` of \`${module}\``);
  }
  for (let i = 0; i < lackingValues.length; i++) {
    const stop = (): never => $unsupported(`\`${lackingValues[i]}\` of \`${module}\``);
    $redefine(object, lackingValues[i], PRESENT | ACCESSOR | ENUMERABLE | CONFIGURABLE, stop, stop);
  }
  return object;
}

/** What kind of object it is, whatever its prototype says, and then what it holds out of a program's sight. */
export function $peek(value: Value): Value[] {
  if (typeof value === "function" && !$isProxy(value)) {
    const isClass = ($attributes(value, "prototype") & (PRESENT | WRITABLE)) === PRESENT && $sourceOf(value) !== null;
    return [isClass ? "Class" : "Function"];
  }
  if (!isObject(value)) return ["Primitive"];
  if (isTypedArray(value)) return ["TypedArray", value.$typeName];
  if ("$isNamespace" in value) return ["Module"];
  if ("$isArguments" in value) return ["Arguments"];
  if ($isProxy(value)) return ["Proxy", value.$target];
  if ($isArray(value)) return ["Array"];
  if ("$isWeak" in value) return ["WeakCollection"];
  if ("$keys" in value) return ["$values" in value ? "Map" : "Set"];
  if ("$primitive" in value) return ["Boxed", value.$primitive];
  if ("$time" in value) return ["Date"];
  if ("$pattern" in value) return ["RegExp"];
  if ("$outcome" in value) return ["Promise", value.$outcome, value.$result];
  if ("$contents" in value) return ["ArrayBuffer", value.$contents];
  if ("$viewed" in value) return ["DataView"];
  if ("$referent" in value) return ["WeakRef", value.$referent];
  if (value instanceof Error) return ["Error"];
  return value.$tag === undefined ? ["Object"] : ["Opaque", value.$tag];
}
