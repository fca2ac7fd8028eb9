// Property descriptors, and the objects that stand for them in a program.

import { requireObject, throwTypeError } from "./arguments.ts";

// What `$attributes` gives.
export const PRESENT = 1;
export const ENUMERABLE = 2;
export const CONFIGURABLE = 4;
export const WRITABLE = 8;
export const ACCESSOR = 16;

// The other fields that a descriptor may have.
export const VALUE = 32;
export const GET = 64;
export const SET = 128;

export class Descriptor {
  /** The fields that it has. */
  $fields = 0;
  /** Those of `ENUMERABLE`, `CONFIGURABLE` and `WRITABLE` that it has, and that are true. */
  $flags = 0;
  $value: Value = undefined;
  $get: Value = undefined;
  $set: Value = undefined;

  /** Whether it has any of these fields. */
  $has(fields: number): boolean {
    return (this.$fields & fields) !== 0;
  }

  $is(flag: number): boolean {
    return (this.$flags & flag) !== 0;
  }

  /** Whether it has the flag, as false. */
  $denies(flag: number): boolean {
    return this.$has(flag) && !this.$is(flag);
  }

  /** Takes the fields that it lacks from `current`, and the defaults for what that lacks too. */
  $completed(current: Descriptor = new Descriptor()): Descriptor {
    const isAccessor = this.$has(GET | SET) || (!this.$has(VALUE | WRITABLE) && current.$has(GET | SET));
    const flags = this.$flags | (current.$flags & ~this.$fields);
    if (!isAccessor) return dataDescriptor(this.$has(VALUE) ? this.$value : current.$value, flags);
    const getter = this.$has(GET) ? this.$get : current.$get;
    return accessorDescriptor(getter, this.$has(SET) ? this.$set : current.$set, flags);
  }
}

export function dataDescriptor(value: Value, flags: number): Descriptor {
  const descriptor = new Descriptor();
  descriptor.$fields = VALUE | WRITABLE | ENUMERABLE | CONFIGURABLE;
  descriptor.$flags = flags & (WRITABLE | ENUMERABLE | CONFIGURABLE);
  descriptor.$value = value;
  return descriptor;
}

/** What an assignment gives a new property. */
export function openDescriptor(value: Value): Descriptor {
  return dataDescriptor(value, WRITABLE | ENUMERABLE | CONFIGURABLE);
}

export function accessorDescriptor(getter: Value, setter: Value, flags: number): Descriptor {
  const descriptor = new Descriptor();
  descriptor.$fields = GET | SET | ENUMERABLE | CONFIGURABLE;
  descriptor.$flags = flags & (ENUMERABLE | CONFIGURABLE);
  descriptor.$get = getter;
  descriptor.$set = setter;
  return descriptor;
}

/** One half of an accessor, `GET` or `SET`, which leaves the other half alone. */
export function halfDescriptor(half: number, method: Value, flags: number): Descriptor {
  const descriptor = accessorDescriptor(half === GET ? method : undefined, half === SET ? method : undefined, flags);
  descriptor.$fields = half | ENUMERABLE | CONFIGURABLE;
  return descriptor;
}

/** ToPropertyDescriptor. */
export function toDescriptor(object: Value): Descriptor {
  requireObject(object);
  const descriptor = new Descriptor();
  if ("enumerable" in object) addFlag(descriptor, ENUMERABLE, object.enumerable);
  if ("configurable" in object) addFlag(descriptor, CONFIGURABLE, object.configurable);
  if ("value" in object) {
    descriptor.$fields |= VALUE;
    descriptor.$value = object.value;
  }
  if ("writable" in object) addFlag(descriptor, WRITABLE, object.writable);
  if ("get" in object) {
    descriptor.$fields |= GET;
    descriptor.$get = accessorOf(object.get);
  }
  if ("set" in object) {
    descriptor.$fields |= SET;
    descriptor.$set = accessorOf(object.set);
  }
  if (descriptor.$has(GET | SET) && descriptor.$has(VALUE | WRITABLE)) {
    throwTypeError("a property cannot have both accessors and a value");
  }
  return descriptor;
}

function addFlag(descriptor: Descriptor, flag: number, value: Value): void {
  descriptor.$fields |= flag;
  if (value) descriptor.$flags |= flag;
}

function accessorOf(value: Value): Value {
  return value === undefined || typeof value === "function" ? value : throwTypeError("an accessor is not a function");
}

/** FromPropertyDescriptor. */
export function fromDescriptor(descriptor: Descriptor | undefined): Value {
  if (descriptor === undefined) return undefined;
  const object = {};
  if (descriptor.$has(VALUE)) $define(object, "value", descriptor.$value);
  if (descriptor.$has(WRITABLE)) $define(object, "writable", descriptor.$is(WRITABLE));
  if (descriptor.$has(GET)) $define(object, "get", revealed(descriptor.$get));
  if (descriptor.$has(SET)) $define(object, "set", revealed(descriptor.$set));
  if (descriptor.$has(ENUMERABLE)) $define(object, "enumerable", descriptor.$is(ENUMERABLE));
  if (descriptor.$has(CONFIGURABLE)) $define(object, "configurable", descriptor.$is(CONFIGURABLE));
  return object;
}

/** IsCompatiblePropertyDescriptor: whether a property that is `current` may be given the fields of `wanted`. */
export function isCompatible(isExtensible: boolean, wanted: Descriptor, current: Descriptor | undefined): boolean {
  if (current === undefined) return isExtensible;
  if (current.$is(CONFIGURABLE)) return true;
  if (wanted.$is(CONFIGURABLE)) return false;
  if (wanted.$has(ENUMERABLE) && wanted.$is(ENUMERABLE) !== current.$is(ENUMERABLE)) return false;
  if (current.$has(GET)) {
    if (wanted.$has(VALUE | WRITABLE)) return false;
    return (!wanted.$has(GET) || wanted.$get === current.$get) && (!wanted.$has(SET) || wanted.$set === current.$set);
  }
  if (wanted.$has(GET | SET)) return false;
  if (current.$is(WRITABLE)) return true;
  return !wanted.$is(WRITABLE) && (!wanted.$has(VALUE) || $sameValue(wanted.$value, current.$value));
}

/** %ThrowTypeError%, which guards `arguments.callee`. */
export function forbidden(): never {
  return throwTypeError("'caller', 'callee' and 'arguments' cannot be accessed in strict mode");
}

/** An accessor on its way to the program. Nothing runs at start-up, so `forbidden` gets its final form here. */
export function revealed(accessor: Value): Value {
  if (accessor === forbidden && $isExtensible(forbidden)) {
    $defineHidden(forbidden, "name", "");
    $restrict(forbidden, 3);
  }
  return accessor;
}
