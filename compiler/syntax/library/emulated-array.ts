// The typed arrays that are not native: those of big integers and of 16-bit floats, and those whose buffer may shrink or
// be detached. Each is a proxy whose traps are ECMAScript's internal methods, and whose target has its other properties.

import { ArrayBuffer } from "./array-buffer.ts";
import { compareBigInts, fromHalves, highHalf, lowHalf, toBigInt } from "./bigint.ts";
import { type Descriptor, fromDescriptor, openDescriptor, toDescriptor } from "./descriptor.ts";
import { bitsOfFloat, floatOfBits, HALF } from "./float-bits.ts";
import * as methods from "./internal-methods.ts";
import { TypedArray } from "./typed-array.ts";
import { TRACKING } from "./typed-steps.ts";

/** Only `util.inspect` can print one. */
class Properties {
  get $tag(): string {
    return "TypedArray";
  }
}

/** One that holds what a native kind does. */
export class EmulatedArray extends TypedArray {
  /** A native array over all the room in the buffer. Until it is placed, an empty one of that kind. */
  declare $cells: Value;
  declare $usualPrototype: Value;
  declare $buffer: ArrayBuffer;
  declare $target: Value;
  declare $handler: Value;
  $offset = 0;
  $count = 0;

  constructor(example: Value, usualPrototype: Value) {
    super();
    this.$cells = example;
    this.$usualPrototype = usualPrototype;
    this.$target = new Properties();
    $setPrototype(this.$target, usualPrototype);
    this.$handler = handlerFor(this);
    $makeProxy(this);
  }

  get $typeName(): string {
    return this.$cells.$typeName;
  }

  get $size(): number {
    return this.$cells.$size;
  }

  $create(length: number): TypedArray {
    return this.$cells.$create(length);
  }

  /** Another of its kind, which is still to be placed. */
  $unplaced(): EmulatedArray {
    return new EmulatedArray(this.$cells, this.$usualPrototype);
  }

  $place(buffer: ArrayBuffer, offset: number, count: number): this {
    const room = $floor((buffer.$contents.length - offset) / this.$cells.$size);
    this.$cells = $view(this.$cells, buffer.$contents, offset, room);
    this.$buffer = buffer;
    this.$offset = offset;
    this.$count = count;
    return this;
  }

  /** -1 if it is out of bounds. */
  $measure(): number {
    const room = $floor((this.$buffer.$byteLength - this.$offset) / this.$size);
    if (this.$buffer.$isDetached || room < $max(this.$count, 0)) return -1;
    return this.$count === TRACKING ? room : this.$count;
  }

  $load(index: number): Value {
    return this.$cells[index];
  }

  $store(index: number, element: Value): void {
    this.$cells[index] = element;
  }

  /** The index that a numeric key names, or -1. */
  $indexOf(key: Key): number {
    const index = +(key as string);
    return key !== "-0" && index === $floor(index) && index >= 0 && index < this.$measure() ? index : -1;
  }

  $assign(key: Key, value: Value): void {
    const element = this.$elementFrom(value);
    const index = this.$indexOf(key);
    if (index >= 0) this.$store(index, element);
  }
}

/** One of a kind that is never native. */
abstract class ForeignArray extends EmulatedArray {
  $create(length: number): TypedArray {
    return this.$unplaced().$place(new ArrayBuffer(length * this.$size), 0, length);
  }
}

export class HalfArray extends ForeignArray {
  get $typeName(): string {
    return "Float16Array";
  }

  $unplaced(): EmulatedArray {
    return new HalfArray(this.$cells, this.$usualPrototype);
  }

  $load(index: number): Value {
    return floatOfBits(this.$cells[index], HALF);
  }

  $store(index: number, element: Value): void {
    this.$cells[index] = bitsOfFloat(element, HALF);
  }
}

/** An element is two cells, which are signed if it is. */
export class BigArray extends ForeignArray {
  get $typeName(): string {
    return this.$cells.$typeName === "Int32Array" ? "BigInt64Array" : "BigUint64Array";
  }

  get $size(): number {
    return 8;
  }

  get $holdsBigInts(): boolean {
    return true;
  }

  get $order(): Callback {
    return compareBigInts;
  }

  $unplaced(): EmulatedArray {
    return new BigArray(this.$cells, this.$usualPrototype);
  }

  $elementFrom(value: Value): Value {
    return toBigInt(value);
  }

  $load(index: number): Value {
    return fromHalves(this.$cells[2 * index] >>> 0, this.$cells[2 * index + 1]);
  }

  $store(index: number, element: Value): void {
    this.$cells[2 * index] = lowHalf(element);
    this.$cells[2 * index + 1] = highHalf(element);
  }
}

function handlerFor(array: EmulatedArray): Value {
  const handler = $newBareObject();
  handler.get = (target: Value, key: Key, receiver: Value) => {
    if (!methods.isNumeric(key)) return $getWith(target, key, receiver);
    const index = array.$indexOf(key);
    return index < 0 ? undefined : array.$load(index);
  };
  handler.set = (target: Value, key: Key, value: Value, receiver: Value) => {
    if (!methods.isNumeric(key)) return methods.setWith(target, key, value, receiver);
    if (receiver !== array && array.$indexOf(key) >= 0) return methods.setOwn(receiver, key, value);
    array.$assign(key, value);
    return true;
  };
  handler.has = (target: Value, key: Key) => (methods.isNumeric(key) ? array.$indexOf(key) >= 0 : key in target);
  handler.deleteProperty = (target: Value, key: Key) =>
    methods.isNumeric(key) ? array.$indexOf(key) < 0 : methods.deleteOwn(target, key);
  handler.defineProperty = (target: Value, key: Key, attributes: Value) => {
    const wanted = toDescriptor(attributes);
    // The methods read it as a program does.
    if (key === "length") $unsupported("giving a typed array a `length` of its own");
    if (!methods.isNumeric(key)) return methods.defineOwn(target, key, wanted);
    return array.$indexOf(key) >= 0 && methods.defineTypedElement(array, key, wanted);
  };
  handler.getOwnPropertyDescriptor = (target: Value, key: Key) => {
    let found: Descriptor | undefined;
    if (!methods.isNumeric(key)) found = methods.ownDescriptor(target, key);
    else if (array.$indexOf(key) >= 0) found = openDescriptor(array.$load(array.$indexOf(key)));
    return found === undefined ? undefined : fromDescriptor(found);
  };
  handler.ownKeys = (target: Value) => {
    const keys: Key[] = [];
    for (let i = 0; i < array.$measure(); i++) $push(keys, `${i}`);
    const others = $ownKeys(target);
    for (let i = 0; i < others.length; i++) $push(keys, others[i]);
    return keys;
  };
  // The target of a proxy that is not extensible must have all its keys.
  handler.preventExtensions = (target: Value) => {
    if (array.$buffer.$isResizable) return false;
    for (let i = 0; i < array.$measure(); i++) $define(target, i, undefined);
    handler.ownKeys = undefined;
    return methods.preventExtensions(target);
  };
  return handler;
}
