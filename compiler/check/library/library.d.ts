// The part of the standard library that the checker models. A type here lists every member that tsc knows for it,
// and is nowhere stricter than tsc's. `$element` is what `for...of` gives. Other globals are `any`.

interface Iterable<T> { $element: T }
interface Record<K, V> { [key: string]: V }

interface ReadonlyArray<T> {
  [index: number]: T;
  $element: T;
  readonly length: number;
  at(index: number): T | undefined;
  every(test: (value: T, index: number, array: any) => unknown, self?: any): this is any;
  filter(test: (value: T, index: number, array: any) => unknown, self?: any): T[];
  find(test: (value: T, index: number, array: any) => unknown, self?: any): T | undefined;
  findIndex(test: (value: T, index: number, array: any) => unknown, self?: any): number;
  findLast(test: (value: T, index: number, array: any) => unknown, self?: any): T | undefined;
  findLastIndex(test: (value: T, index: number, array: any) => unknown, self?: any): number;
  forEach(visit: (value: T, index: number, array: any) => void, self?: any): void;
  includes(value: T, from?: number): boolean;
  indexOf(value: T, from?: number): number;
  join(separator?: string): string;
  lastIndexOf(value: T, from?: number): number;
  map<U>(change: (value: T, index: number, array: any) => U, self?: any): U[];
  slice(start?: number, end?: number): T[];
  some(test: (value: T, index: number, array: any) => unknown, self?: any): boolean;
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  concat(...items: any[]): T[];
  reduce(step: (total: any, value: T, index: number, array: any) => any, initial?: any): any;
  reduceRight(step: (total: any, value: T, index: number, array: any) => any, initial?: any): any;
  entries(): any; flat(depth?: number): any; flatMap(change: any, self?: any): any; keys(): any; values(): any;
  toSpliced(...all: any[]): T[]; with(index: number, value: T): T[];
}

interface Array<T> extends ReadonlyArray<T> {
  length: number;
  pop(): T | undefined;
  push(...items: T[]): number;
  reverse(): T[];
  shift(): T | undefined;
  splice(start: number, count?: number, ...items: T[]): T[];
  unshift(...items: T[]): number;
  // These give `this`, which may be a tuple or a subclass.
  copyWithin(target: number, start: number, end?: number): any;
  fill(value: T, start?: number, end?: number): any;
  sort(compare?: (a: T, b: T) => number): any;
}

declare const Array: {
  new <T>(...items: any[]): T[];
  <T>(...items: any[]): T[];
  isArray(value: any): value is any[];
};

interface String {
  readonly [index: number]: string;
  $element: string;
  readonly length: number;
  at(index: number): string | undefined;
  charAt(index: number): string;
  charCodeAt(index: number): number;
  codePointAt(index: number): number | undefined;
  concat(...parts: string[]): string;
  endsWith(part: string, end?: number): boolean;
  includes(part: string, from?: number): boolean;
  indexOf(part: string, from?: number): number;
  lastIndexOf(part: string, from?: number): number;
  localeCompare(other: string, locales?: any, options?: any): number;
  padEnd(length: number, filler?: string): string;
  padStart(length: number, filler?: string): string;
  repeat(count: number): string;
  replace(pattern: any, replacement: any): string;
  replaceAll(pattern: any, replacement: any): string;
  slice(start?: number, end?: number): string;
  split(separator: any, limit?: number): string[];
  startsWith(part: string, from?: number): boolean;
  substr(start: number, length?: number): string;
  substring(start: number, end?: number): string;
  toLowerCase(): string; toUpperCase(): string; toString(): string;
  trim(): string; trimEnd(): string; trimStart(): string; trimLeft(): string; trimRight(): string;
  match(pattern: any): RegExpMatchArray | null; normalize(form?: string): string; search(pattern: any): number;
  isWellFormed: any; matchAll: any; toLocaleLowerCase: any;
  toLocaleUpperCase: any; toWellFormed: any; anchor: any; big: any; blink: any; bold: any; fixed: any;
  fontcolor: any; fontsize: any; italics: any; link: any; small: any; strike: any; sub: any; sup: any;
}

declare const String: {
  (value?: any): string;
  new (value?: any): any;
  fromCharCode(...codes: number[]): string;
  fromCodePoint(...codes: number[]): string;
};

interface Number {
  toExponential(digits?: number): string;
  toFixed(digits?: number): string;
  toPrecision(digits?: number): string;
  toString(radix?: number): string;
}

declare const Number: {
  (value?: any): number;
  new (value?: any): any;
  isFinite(value: unknown): boolean; isInteger(value: unknown): boolean;
  isNaN(value: unknown): boolean; isSafeInteger(value: unknown): boolean;
  readonly EPSILON: number; readonly MAX_SAFE_INTEGER: number; readonly MIN_SAFE_INTEGER: number;
  readonly MAX_VALUE: number; readonly MIN_VALUE: number;
  readonly NEGATIVE_INFINITY: number; readonly POSITIVE_INFINITY: number;
};

declare const Math: {
  readonly E: number; readonly LN10: number; readonly LN2: number; readonly LOG10E: number; readonly LOG2E: number;
  readonly PI: number; readonly SQRT1_2: number; readonly SQRT2: number;
  abs(x: number): number; acos(x: number): number; acosh(x: number): number; asin(x: number): number;
  asinh(x: number): number; atan(x: number): number; atanh(x: number): number; cbrt(x: number): number;
  ceil(x: number): number; clz32(x: number): number; cos(x: number): number; cosh(x: number): number;
  exp(x: number): number; expm1(x: number): number; f16round(x: number): number; floor(x: number): number;
  fround(x: number): number; log(x: number): number; log10(x: number): number; log1p(x: number): number;
  log2(x: number): number; round(x: number): number; sign(x: number): number; sin(x: number): number;
  sinh(x: number): number; sqrt(x: number): number; tan(x: number): number; tanh(x: number): number;
  trunc(x: number): number; random(): number; sumPrecise: any;
  atan2(y: number, x: number): number; imul(x: number, y: number): number; pow(x: number, y: number): number;
  hypot(...values: number[]): number; max(...values: number[]): number; min(...values: number[]): number;
};

interface Map<K, V> {
  $element: [K, V];
  readonly size: number;
  clear(): void;
  delete(key: K): boolean;
  forEach(visit: (value: V, key: K, map: any) => void, self?: any): void;
  get(key: K): V | undefined;
  has(key: K): boolean;
  set(key: K, value: V): any;
  entries(): any; keys(): any; values(): any; getOrInsert?: any; getOrInsertComputed?: any;
}

declare const Map: { new <K, V>(entries?: any): Map<K, V> };

interface Set<T> {
  $element: T;
  readonly size: number;
  add(value: T): any;
  clear(): void;
  delete(value: T): boolean;
  forEach(visit: (value: T, same: T, set: any) => void, self?: any): void;
  has(value: T): boolean;
  entries(): any; keys(): any; values(): any; difference?: any; intersection?: any; isDisjointFrom?: any;
  isSubsetOf?: any; isSupersetOf?: any; symmetricDifference?: any; union?: any;
}

declare const Set: { new <T>(values?: Iterable<T> | null): Set<T> };

interface $TypedArray { [index: number]: number; $element: number; readonly length: number; [other: string]: any }
interface Int8Array extends $TypedArray {}
declare const Int8Array: { new (...source: any[]): Int8Array };
interface Uint8Array extends $TypedArray {}
declare const Uint8Array: { new (...source: any[]): Uint8Array };
interface Uint8ClampedArray extends $TypedArray {}
declare const Uint8ClampedArray: { new (...source: any[]): Uint8ClampedArray };
interface Int16Array extends $TypedArray {}
declare const Int16Array: { new (...source: any[]): Int16Array };
interface Uint16Array extends $TypedArray {}
declare const Uint16Array: { new (...source: any[]): Uint16Array };
interface Int32Array extends $TypedArray {}
declare const Int32Array: { new (...source: any[]): Int32Array };
interface Uint32Array extends $TypedArray {}
declare const Uint32Array: { new (...source: any[]): Uint32Array };
interface Float32Array extends $TypedArray {}
declare const Float32Array: { new (...source: any[]): Float32Array };
interface Float64Array extends $TypedArray {}
declare const Float64Array: { new (...source: any[]): Float64Array };
interface Float16Array extends $TypedArray {}
declare const Float16Array: { new (...source: any[]): Float16Array };

interface ArrayBuffer {
  readonly byteLength: number; readonly maxByteLength: number;
  readonly detached: boolean; readonly resizable: boolean;
  resize(length?: number): void;
  slice(start?: number, end?: number): ArrayBuffer;
  transfer(length?: number): ArrayBuffer; transferToFixedLength(length?: number): ArrayBuffer;
}
declare const ArrayBuffer: { new (length?: number, options?: any): ArrayBuffer };

interface DataView {
  readonly buffer: any; readonly byteLength: number; readonly byteOffset: number;
  getInt8(at: number): number; setInt8(at: number, value: number): void;
  getUint8(at: number): number; setUint8(at: number, value: number): void;
  getInt16(at: number, little?: boolean): number; setInt16(at: number, value: number, little?: boolean): void;
  getUint16(at: number, little?: boolean): number; setUint16(at: number, value: number, little?: boolean): void;
  getInt32(at: number, little?: boolean): number; setInt32(at: number, value: number, little?: boolean): void;
  getUint32(at: number, little?: boolean): number; setUint32(at: number, value: number, little?: boolean): void;
  getFloat16(at: number, little?: boolean): number; setFloat16(at: number, value: number, little?: boolean): void;
  getFloat32(at: number, little?: boolean): number; setFloat32(at: number, value: number, little?: boolean): void;
  getFloat64(at: number, little?: boolean): number; setFloat64(at: number, value: number, little?: boolean): void;
  getBigInt64: any; getBigUint64: any; setBigInt64: any; setBigUint64: any;
}
declare const DataView: { new (buffer: any, offset?: number, length?: number): DataView };

interface RegExpMatchArray extends Array<string> { index?: number; input?: string; groups?: any; indices?: any }
interface RegExpExecArray extends Array<string> { index: number; input: string; groups?: any; indices?: any }

interface RegExp {
  lastIndex: number;
  readonly source: string; readonly flags: string;
  readonly dotAll: boolean; readonly global: boolean; readonly hasIndices: boolean; readonly ignoreCase: boolean;
  readonly multiline: boolean; readonly sticky: boolean; readonly unicode: boolean; readonly unicodeSets: boolean;
  exec(text: string): RegExpExecArray | null;
  test(text: string): boolean;
  compile: any;
}
declare const RegExp: { new (pattern: any, flags?: string): RegExp; (pattern: any, flags?: string): RegExp };

interface Date {
  getTime(): number; valueOf(): number; getTimezoneOffset(): number; setTime(time: number): number;
  getDay(): number; getUTCDay(): number;
  getFullYear(): number; setFullYear(value: number, ...more: any[]): number;
  getUTCFullYear(): number; setUTCFullYear(value: number, ...more: any[]): number;
  getMonth(): number; setMonth(value: number, ...more: any[]): number;
  getUTCMonth(): number; setUTCMonth(value: number, ...more: any[]): number;
  getDate(): number; setDate(value: number, ...more: any[]): number;
  getUTCDate(): number; setUTCDate(value: number, ...more: any[]): number;
  getHours(): number; setHours(value: number, ...more: any[]): number;
  getUTCHours(): number; setUTCHours(value: number, ...more: any[]): number;
  getMinutes(): number; setMinutes(value: number, ...more: any[]): number;
  getUTCMinutes(): number; setUTCMinutes(value: number, ...more: any[]): number;
  getSeconds(): number; setSeconds(value: number, ...more: any[]): number;
  getUTCSeconds(): number; setUTCSeconds(value: number, ...more: any[]): number;
  getMilliseconds(): number; setMilliseconds(value: number, ...more: any[]): number;
  getUTCMilliseconds(): number; setUTCMilliseconds(value: number, ...more: any[]): number;
  toDateString(): string; toISOString(): string; toString(): string; toTimeString(): string; toUTCString(): string;
  toJSON(key?: any): string; toLocaleString(...how: any[]): string;
  toLocaleDateString(...how: any[]): string; toLocaleTimeString(...how: any[]): string;
  toTemporalInstant?: any;
}
declare const Date: { new (...parts: any[]): Date; (): string; now: any; parse(text: string): number };

interface Promise<T> {
  then(onValue?: ((value: T) => any) | null, onError?: any): any;
  catch(onError?: any): any;
  finally(action?: any): any;
}

interface Error { name: string; message: string; stack?: string; cause?: unknown }
interface RangeError extends Error {}
interface TypeError extends Error {}
declare const Error: { new (message?: string, options?: any): Error; (message?: string, options?: any): Error };
declare const RangeError: { new (message?: string, options?: any): RangeError; (...all: any[]): RangeError };
declare const TypeError: { new (message?: string, options?: any): TypeError; (...all: any[]): TypeError };

// The index signatures stand for the members that are not listed.
declare const console: { log(...values: any[]): void; error(...values: any[]): void; [other: string]: any };
declare const process: {
  argv: string[];
  exit(status?: any): never;
  stdout: { write(text: any, ...more: any[]): boolean; [other: string]: any };
  [other: string]: any;
};

declare const NaN: number;
declare const Infinity: number;
declare function isFinite(value: number): boolean;
declare function isNaN(value: number): boolean;
declare function decodeURI(text: string): string;
declare function decodeURIComponent(text: string): string;
declare function encodeURI(text: string): string;
declare function encodeURIComponent(value: string | number | boolean): string;
declare function parseFloat(text: string): number;
declare function parseInt(text: string, radix?: number): number;

declare function println(value?: unknown): void;
declare function tick(): number;
declare function tick_d(): number;
declare function synchronized<T>(object: object, body: () => T): T;
declare function parallel(n: number, body: (index: number) => void): void;
