// ECMAScript's internal methods, for any object. But for `ownKeys`, only a program that reflects gets here.
// A key is a string or a symbol.

import { isObject, MAX_ARRAY_LENGTH, requireArrayLength, throwTypeError } from "./arguments.ts";
import {
  ACCESSOR,
  accessorDescriptor,
  CONFIGURABLE,
  dataDescriptor,
  Descriptor,
  ENUMERABLE,
  forbidden,
  GET,
  isCompatible,
  openDescriptor,
  PRESENT,
  SET,
  VALUE,
  WRITABLE,
} from "./descriptor.ts";
import { Function } from "./function.ts";
import { Object } from "./object.ts";
import * as traps from "./traps.ts";
import { requireUsualLength } from "./typed-steps.ts";

export function prototypeOf(object: Value): Value {
  return $isProxy(object) ? traps.prototypeOf(object) : $prototypeOf(object);
}

export function setPrototype(object: Value, prototype: Value): boolean {
  if ($isProxy(object)) return traps.setPrototype(object, prototype);
  if ($prototypeOf(object) === prototype) return true;
  if (!$isExtensible(object) || object === Object.prototype) return false;
  for (let each = prototype; each !== null && !$isProxy(each); each = $prototypeOf(each)) {
    if (each === object) return false;
  }
  if ($isTyped(object)) requireUsualLength(prototype);
  $setPrototype(object, prototype);
  return true;
}

export function requirePrototype(value: Value): void {
  if (value !== null && !isObject(value)) throwTypeError("a prototype must be an object or null");
}

export function inheritsFrom(object: Value, prototype: Value): boolean {
  for (let each = prototypeOf(object); each !== null; each = prototypeOf(each)) {
    if (each === prototype) return true;
    // Its prototype is null for good.
    if (each === Object.prototype) return false;
  }
  return false;
}

export function isExtensible(object: Value): boolean {
  return $isProxy(object) ? traps.isExtensible(object) : $isExtensible(object);
}

export function preventExtensions(object: Value): boolean {
  if ($isProxy(object)) return traps.preventExtensions(object);
  $restrict(object, 1);
  return true;
}

export function ownKeys(object: Value): Key[] {
  if ($reflects() && $isProxy(object)) return traps.ownKeys(object);
  requireListable(object);
  return $ownKeys(object);
}

export function requireListable(object: Value): void {
  if ("$tag" in object) $unsupported("listing the properties of a built-in object");
}

export function ownDescriptor(object: Value, key: Key): Descriptor | undefined {
  if ($isProxy(object)) return traps.ownDescriptor(object, key);
  const attributes = $attributes(object, key);
  if (attributes === 0) return undefined;
  // Under Node it is an accessor.
  if (key === "constructor" && "$isIteratorPrototype" in object) {
    $unsupported("the descriptor of `Iterator.prototype.constructor`");
  }
  if ((attributes & ACCESSOR) === 0) return dataDescriptor(object[key], attributes);
  const getter = $getter(object, key);
  if (isRestricted(object, key, getter)) return accessorDescriptor(forbidden, forbidden, attributes);
  return accessorDescriptor(getter, $setter(object, key), attributes);
}

/** The accessors of `caller` and `arguments` are all one function, which a class cannot say. */
function isRestricted(object: Value, key: Key, getter: Value): boolean {
  if (key !== "caller" && key !== "arguments") return false;
  return object === Function.prototype && getter !== undefined && $sourceOf(getter) === null;
}

/** `PRESENT` and the flags of an own property, or 0. It reads no value, which may be one that is unsupported. */
export function ownFlags(object: Value, key: Key): number {
  if (!$isProxy(object)) return $attributes(object, key);
  const descriptor = traps.ownDescriptor(object, key);
  return descriptor === undefined ? 0 : PRESENT | descriptor.$flags;
}

export function defineOwn(object: Value, key: Key, wanted: Descriptor): boolean {
  if ($isProxy(object)) return traps.defineOwn(object, key, wanted);
  if ($isTyped(object)) {
    if (isNumeric(key)) return $hasOwn(object, key) && defineTypedElement(object, key, wanted);
    if (key === "length") $unsupported("giving a typed array a `length` of its own");
  }
  if ($isArray(object)) {
    if (key === "length") return defineLength(object, wanted);
    if (isIndexFrom(key, object.length) && ($attributes(object, "length") & WRITABLE) === 0) return false;
  }
  const current = ownDescriptor(object, key);
  if (!isCompatible($isExtensible(object), wanted, current)) return false;
  const result = wanted.$completed(current);
  if (result.$has(GET)) $redefine(object, key, PRESENT | ACCESSOR | result.$flags, result.$get, result.$set);
  else $redefine(object, key, PRESENT | result.$flags, result.$value, undefined);
  return true;
}

export function defineOrThrow(object: Value, key: Key, wanted: Descriptor): void {
  if (!defineOwn(object, key, wanted)) throwTypeError("the property cannot be defined");
}

export function isNumeric(key: Key): boolean {
  return typeof key === "string" && (key === "-0" || `${+key}` === key);
}

function isIndexFrom(key: Key, least: number): boolean {
  return typeof key === "string" && +key >= least && +key < MAX_ARRAY_LENGTH && `${+key >>> 0}` === key;
}

export function defineTypedElement(array: Value, key: Key, wanted: Descriptor): boolean {
  if (wanted.$has(GET | SET)) return false;
  if (wanted.$denies(CONFIGURABLE) || wanted.$denies(ENUMERABLE) || wanted.$denies(WRITABLE)) return false;
  if (wanted.$has(VALUE)) array[key] = wanted.$value;
  return true;
}

/** ArraySetLength, which converts the value twice. */
function defineLength(array: Value[], wanted: Descriptor): boolean {
  const length = wanted.$has(VALUE) ? wanted.$value >>> 0 : array.length;
  if (wanted.$has(VALUE)) {
    requireArrayLength(+wanted.$value === length ? length : -1);
    wanted.$value = length;
  }
  if (!isCompatible(true, wanted, ownDescriptor(array, "length"))) return false;
  try {
    if (array.length !== length) array.length = length;
  } catch {
    // It stopped at an element that cannot be deleted.
  }
  if (wanted.$denies(WRITABLE)) $redefine(array, "length", PRESENT, array.length, undefined);
  return array.length === length;
}

/** `[[Set]]`, which fails without throwing. */
export function setWith(object: Value, key: Key, value: Value, receiver: Value): boolean {
  for (let holder = object; holder !== null; holder = $prototypeOf(holder)) {
    if ($isProxy(holder)) return traps.set(holder, key, value, receiver);
    const attributes = $attributes(holder, key);
    // V8 converts the value for a missing element, whatever the receiver.
    if ($isTyped(holder) && isNumeric(key) && (holder === receiver || attributes === 0)) {
      holder[key] = value;
      return true;
    }
    if (attributes === 0) continue;
    if ((attributes & WRITABLE) !== 0) break;
    const setter = (attributes & ACCESSOR) === 0 ? undefined : $setter(holder, key);
    if (setter !== undefined) $apply(setter, receiver, [value]);
    return setter !== undefined;
  }
  return setOwn(receiver, key, value);
}

/** The end of `[[Set]]`, where nothing inherited has stopped it. */
export function setOwn(receiver: Value, key: Key, value: Value): boolean {
  if (!isObject(receiver)) return false;
  const flags = ownFlags(receiver, key);
  if (flags === 0) return defineOwn(receiver, key, openDescriptor(value));
  const change = new Descriptor();
  change.$fields = VALUE;
  change.$value = value;
  return (flags & WRITABLE) !== 0 && defineOwn(receiver, key, change);
}

export function getWith(object: Value, key: Key, receiver: Value): Value {
  // The `length` of a typed array is a getter only in ECMAScript.
  if (key !== "length" || !$isTyped(object)) return $getWith(object, key, receiver);
  return $isTyped(receiver) ? receiver.length : throwTypeError("the receiver is not a typed array");
}

/** `[[Delete]]`, which fails without throwing. */
export function deleteOwn(object: Value, key: Key): boolean {
  if ($isProxy(object)) return traps.deleteOwn(object, key);
  const attributes = $attributes(object, key);
  if (attributes === 0) return true;
  return (attributes & CONFIGURABLE) !== 0 && !($isTyped(object) && isNumeric(key)) && delete object[key];
}
