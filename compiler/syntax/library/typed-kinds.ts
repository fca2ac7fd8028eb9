// The nine kinds of typed array. Only a subclass reaches `super()`.

import { isObject } from "./arguments.ts";
import { adopted, converted, TypedArray, typedLength } from "./typed-array.ts";

export class Int8Array extends TypedArray {
  static BYTES_PER_ELEMENT = 1;
  $$BYTES_PER_ELEMENT = 1;

  constructor(source: Value) {
    const array = isObject(source) ? converted($newInt8Array(0), source) : $newInt8Array(typedLength(source));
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
}

export class Uint8Array extends TypedArray {
  static BYTES_PER_ELEMENT = 1;
  $$BYTES_PER_ELEMENT = 1;

  constructor(source: Value) {
    const array = isObject(source) ? converted($newUint8Array(0), source) : $newUint8Array(typedLength(source));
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
}

export class Uint8ClampedArray extends TypedArray {
  static BYTES_PER_ELEMENT = 1;
  $$BYTES_PER_ELEMENT = 1;

  constructor(source: Value) {
    const array = isObject(source)
      ? converted($newUint8ClampedArray(0), source)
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
}

export class Int16Array extends TypedArray {
  static BYTES_PER_ELEMENT = 2;
  $$BYTES_PER_ELEMENT = 2;

  constructor(source: Value) {
    const array = isObject(source) ? converted($newInt16Array(0), source) : $newInt16Array(typedLength(source));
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
}

export class Uint16Array extends TypedArray {
  static BYTES_PER_ELEMENT = 2;
  $$BYTES_PER_ELEMENT = 2;

  constructor(source: Value) {
    const array = isObject(source) ? converted($newUint16Array(0), source) : $newUint16Array(typedLength(source));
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
}

export class Int32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;
  $$BYTES_PER_ELEMENT = 4;

  constructor(source: Value) {
    const array = isObject(source) ? converted($newInt32Array(0), source) : $newInt32Array(typedLength(source));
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
}

export class Uint32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;
  $$BYTES_PER_ELEMENT = 4;

  constructor(source: Value) {
    const array = isObject(source) ? converted($newUint32Array(0), source) : $newUint32Array(typedLength(source));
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
}

export class Float32Array extends TypedArray {
  static BYTES_PER_ELEMENT = 4;
  $$BYTES_PER_ELEMENT = 4;

  constructor(source: Value) {
    const array = isObject(source) ? converted($newFloat32Array(0), source) : $newFloat32Array(typedLength(source));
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
}

export class Float64Array extends TypedArray {
  static BYTES_PER_ELEMENT = 8;
  $$BYTES_PER_ELEMENT = 8;

  constructor(source: Value) {
    const array = isObject(source) ? converted($newFloat64Array(0), source) : $newFloat64Array(typedLength(source));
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
}
