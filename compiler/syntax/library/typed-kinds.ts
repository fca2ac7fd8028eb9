// The kinds of typed array. Of the nine native ones, only a subclass reaches `super()`.

import { isObject } from "./arguments.ts";
import { BigArray, type EmulatedArray, HalfArray } from "./emulated-array.ts";
import { TypedArray } from "./typed-array.ts";
import { adopted, converted, typedLength } from "./typed-steps.ts";

export class Int8Array extends TypedArray {
  static BYTES_PER_ELEMENT = 1;
  $$BYTES_PER_ELEMENT = 1;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newInt8Array(0), source, offset, length)
      : $newInt8Array(typedLength(source));
    if (new.target === Int8Array) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newInt8Array(length);
  }

  get $typeName(): string {
    return "Int8Array";
  }

  get $size(): number {
    return 1;
  }
}

export class Uint8Array extends TypedArray {
  static BYTES_PER_ELEMENT = 1;
  $$BYTES_PER_ELEMENT = 1;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newUint8Array(0), source, offset, length)
      : $newUint8Array(typedLength(source));
    if (new.target === Uint8Array) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newUint8Array(length);
  }

  get $typeName(): string {
    return "Uint8Array";
  }

  get $size(): number {
    return 1;
  }
}

export class Uint8ClampedArray extends TypedArray {
  static BYTES_PER_ELEMENT = 1;
  $$BYTES_PER_ELEMENT = 1;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newUint8ClampedArray(0), source, offset, length)
      : $newUint8ClampedArray(typedLength(source));
    if (new.target === Uint8ClampedArray) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newUint8ClampedArray(length);
  }

  get $typeName(): string {
    return "Uint8ClampedArray";
  }

  get $size(): number {
    return 1;
  }
}

export class Int16Array extends TypedArray {
  static BYTES_PER_ELEMENT = 2;
  $$BYTES_PER_ELEMENT = 2;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newInt16Array(0), source, offset, length)
      : $newInt16Array(typedLength(source));
    if (new.target === Int16Array) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newInt16Array(length);
  }

  get $typeName(): string {
    return "Int16Array";
  }

  get $size(): number {
    return 2;
  }
}

export class Uint16Array extends TypedArray {
  static BYTES_PER_ELEMENT = 2;
  $$BYTES_PER_ELEMENT = 2;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newUint16Array(0), source, offset, length)
      : $newUint16Array(typedLength(source));
    if (new.target === Uint16Array) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newUint16Array(length);
  }

  get $typeName(): string {
    return "Uint16Array";
  }

  get $size(): number {
    return 2;
  }
}

export class Int32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;
  $$BYTES_PER_ELEMENT = 4;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newInt32Array(0), source, offset, length)
      : $newInt32Array(typedLength(source));
    if (new.target === Int32Array) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newInt32Array(length);
  }

  get $typeName(): string {
    return "Int32Array";
  }

  get $size(): number {
    return 4;
  }
}

export class Uint32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;
  $$BYTES_PER_ELEMENT = 4;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newUint32Array(0), source, offset, length)
      : $newUint32Array(typedLength(source));
    if (new.target === Uint32Array) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newUint32Array(length);
  }

  get $typeName(): string {
    return "Uint32Array";
  }

  get $size(): number {
    return 4;
  }
}

export class Float32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;
  $$BYTES_PER_ELEMENT = 4;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newFloat32Array(0), source, offset, length)
      : $newFloat32Array(typedLength(source));
    if (new.target === Float32Array) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newFloat32Array(length);
  }

  get $typeName(): string {
    return "Float32Array";
  }

  get $size(): number {
    return 4;
  }
}

export class Float64Array extends TypedArray {
  static BYTES_PER_ELEMENT = 8;
  $$BYTES_PER_ELEMENT = 8;

  constructor(source: Value, offset: Value, length: Value) {
    const array = isObject(source)
      ? converted($newFloat64Array(0), source, offset, length)
      : $newFloat64Array(typedLength(source));
    if (new.target === Float64Array) return array;
    super();
    return adopted(array, this);
  }

  $create(length: number): TypedArray {
    return $newFloat64Array(length);
  }

  get $typeName(): string {
    return "Float64Array";
  }

  get $size(): number {
    return 8;
  }
}

export class Float16Array extends TypedArray {
  static BYTES_PER_ELEMENT = 2;
  $$BYTES_PER_ELEMENT = 2;

  constructor(source: Value, offset: Value, length: Value) {
    super();
    return adopted(emulated(new HalfArray($newUint16Array(0), Float16Array.prototype), source, offset, length), this);
  }
}

export class BigInt64Array extends TypedArray {
  static BYTES_PER_ELEMENT = 8;
  $$BYTES_PER_ELEMENT = 8;

  constructor(source: Value, offset: Value, length: Value) {
    super();
    return adopted(emulated(new BigArray($newInt32Array(0), BigInt64Array.prototype), source, offset, length), this);
  }
}

export class BigUint64Array extends TypedArray {
  static BYTES_PER_ELEMENT = 8;
  $$BYTES_PER_ELEMENT = 8;

  constructor(source: Value, offset: Value, length: Value) {
    super();
    return adopted(emulated(new BigArray($newUint32Array(0), BigUint64Array.prototype), source, offset, length), this);
  }
}

function emulated(example: EmulatedArray, source: Value, offset: Value, length: Value): Value {
  return isObject(source) ? converted(example, source, offset, length) : example.$create(typedLength(source));
}
