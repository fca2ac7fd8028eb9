// All that the library may assume, for tsc. It is checked with `noLib`, so it cannot lean on a built-in by mistake.

interface Array<T> {
  length: number;
  [index: number]: T;
}
interface ReadonlyArray<T> {
  readonly length: number;
  readonly [index: number]: T;
}
interface String {
  readonly length: number;
  readonly [index: number]: string;
}
interface Function {
  readonly name: string;
  readonly length: number;
}
interface CallableFunction extends Function {}
interface NewableFunction extends Function {}
interface Boolean {}
interface IArguments {}
interface Number {}
interface Object {}
interface RegExp {}
/** What tsc takes an async function to give. */
interface Promise<T> {}
type Record<Key extends string | number | symbol, T> = { [key in Key]: T };

declare const NaN: number;
declare const Infinity: number;

/** Whatever a program passes: its types promise nothing. */
type Value = any;
type Key = string | symbol;
type Callback = (...values: Value[]) => Value;

interface WellKnownSymbols {
  readonly asyncIterator: unique symbol;
  readonly hasInstance: unique symbol;
  readonly isConcatSpreadable: unique symbol;
  readonly iterator: unique symbol;
  readonly match: unique symbol;
  readonly matchAll: unique symbol;
  readonly replace: unique symbol;
  readonly search: unique symbol;
  readonly species: unique symbol;
  readonly split: unique symbol;
  readonly toPrimitive: unique symbol;
  readonly toStringTag: unique symbol;
  readonly unscopables: unique symbol;
}
declare const Symbol: WellKnownSymbols;
/** The same, where `Symbol` is the library's class. */
declare const $symbols: WellKnownSymbols;

// The intrinsics. ../src/intrinsic.rs says what each one does.
declare function $abs(x: number): number;
declare function $floor(x: number): number;
declare function $ceil(x: number): number;
declare function $trunc(x: number): number;
declare function $round(x: number): number;
declare function $sqrt(x: number): number;
declare function $fround(x: number): number;
declare function $clz32(x: number): number;
declare function $sin(x: number): number;
declare function $cos(x: number): number;
declare function $tan(x: number): number;
declare function $asin(x: number): number;
declare function $acos(x: number): number;
declare function $atan(x: number): number;
declare function $sinh(x: number): number;
declare function $cosh(x: number): number;
declare function $tanh(x: number): number;
declare function $asinh(x: number): number;
declare function $acosh(x: number): number;
declare function $atanh(x: number): number;
declare function $exp(x: number): number;
declare function $expm1(x: number): number;
declare function $log(x: number): number;
declare function $log1p(x: number): number;
declare function $log2(x: number): number;
declare function $log10(x: number): number;
declare function $cbrt(x: number): number;
declare function $min(a: number, b: number): number;
declare function $max(a: number, b: number): number;
declare function $imul(a: number, b: number): number;
declare function $atan2(a: number, b: number): number;

declare function $newInt8Array(length: number): Value;
declare function $newUint8Array(length: number): Value;
declare function $newUint8ClampedArray(length: number): Value;
declare function $newInt16Array(length: number): Value;
declare function $newUint16Array(length: number): Value;
declare function $newInt32Array(length: number): Value;
declare function $newUint32Array(length: number): Value;
declare function $newFloat32Array(length: number): Value;
declare function $newFloat64Array(length: number): Value;

declare function $isArray(value: Value): boolean;
declare function $isTyped(value: Value): boolean;
declare function $newArray(length: number): Value[];
declare function $push<T>(array: T[], value: T): void;
declare function $pop<T>(array: T[]): T;
declare function $shift<T>(array: T[]): T;
declare function $charCodeAt(text: string, index: number): number;
declare function $sameValue(a: Value, b: Value): boolean;
declare function $isExtensible(value: Value): boolean;
declare function $isProxy(value: Value): boolean;
declare function $isConstructor(value: Value): boolean;
declare function $reflects(): boolean;
declare function $hasSymbols(): boolean;
declare function $hasBigInts(): boolean;
declare function $hasBuffers(): boolean;
declare function $hasStacks(): boolean;
declare function $provides(): boolean;
declare function $hasSloppyCode(): boolean;
declare function $mayDetach(): boolean;
declare function $bigOf(whole: number): bigint;
declare function $bigToNumber(value: bigint): number;
declare function $parseBig(digits: string, radix: number, isNegative: boolean): bigint;
declare function $bigText(value: bigint, radix: number): string;
declare function $wrapBig(value: bigint, bits: number, isSigned: boolean): bigint;
declare function $definesReturn(): boolean;
declare function $hasPlainElements(value: Value): boolean;
declare function $isOriginal(value: Value, key: Key): boolean;
declare function $getWith(object: object, key: Key, receiver: Value): Value;
declare function $define(object: object, key: Key | number, value: Value): void;
declare function $defineHidden(object: object, key: string, value: Value): void;
declare function $newBareObject(): Value;
declare function $createObject(prototype: object | null): Value;
declare function $construct(callee: Value, values: Value[], newTarget: Value): Value;
declare function $apply(callee: Callback, receiver: Value, values: Value[]): Value;
declare function $lock(object: object): void;
declare function $unlock(object: object): void;
declare function $parallel(count: number, body: Callback): void;

declare function $hash(value: Value): number;
declare function $substring(text: string, start: number, end: number): string;
declare function $fromCharCode(unit: number): string;
declare function $indexOf(text: string, needle: string, from: number): number;
declare function $toUpperCase(text: string): string;
declare function $toLowerCase(text: string): string;
declare function $toFixed(value: number, digits: number): string;
declare function $toExponential(value: number, digits: number): string;
declare function $keys(object: object): string[];
declare function $ownKeys(object: object): Key[];
declare function $knownKeys(object: object): Key[];
declare function $hasOwn(object: object, key: Key): boolean;
declare function $attributes(object: object, key: Key): number;
declare function $getter(object: object, key: Key): Callback | undefined;
declare function $setter(object: object, key: Key): Callback | undefined;
declare function $redefine(object: object, key: Key, attributes: number, value: Value, setter: Value): void;
declare function $restrict(object: object, level: number): void;
declare function $restriction(object: object): number;
declare function $prototypeOf(object: object): Value;
declare function $setPrototype(object: object, prototype: object | null): void;
declare function $makeProxy(object: object): void;
declare function $copyPlain(target: object, source: Value): boolean;
declare function $isPristine(value: Value): boolean;
declare function $plainJson(value: Value, gap: string): string | undefined;
declare function $skipUnequal(array: Value[], value: Value, from: number): number;
declare function $sortTyped(array: object): boolean;
declare function $copyElements(target: Value[], to: number, source: Value[], from: number, count: number): boolean;
declare function $copyEntries(target: object, source: Value, assigns: boolean, leftOut: Value[] | undefined): boolean;
declare function $pushValues(target: Value[], source: Value): boolean;
declare function $newSymbol(description: string | undefined): symbol;
declare function $description(symbol: symbol): string | undefined;
declare function $sourceOf(callee: Callback): string | null | undefined;
declare function $subarray(array: object, start: number, end: number): Value;
declare function $view(example: object, memory: object, byte: number, length: number): Value;
declare function $moveElements(array: Value[], to: number, from: number, count: number): void;
declare function $moveTyped(target: object, to: number, source: object, from: number, count: number): boolean;
declare function $beginJoin(array: object): boolean;
declare function $endJoin(array: object): void;
declare function $print(stream: 1 | 2, ...values: Value[]): void;
declare function $printAll(stream: 1 | 2, values: Value[]): void;
declare function $write(stream: 1 | 2, text: string): void;
declare function $flush(): number;
declare function $systemCall(number: number, a: Value, b: Value, c: Value, d: Value): number;
declare function $decodeUtf8(bytes: object, start: number, end: number): string;
declare function $encodeUtf8(text: string, bytes: object): number;
declare function $environment(): string;
declare function $frames(): string;
declare function $framesText(frames: string | undefined): string;
declare function $arguments(): string[];
declare function $random(): number;
declare function $clock(clock: 0 | 1 | 2): number;
declare function $waitUntil(time: number): number;
declare function $zoneOffset(time: number): number;
declare function $zoneName(time: number): string;
declare function $compilePattern(source: string, flags: string): string | undefined;
declare function $matchPattern(code: string, text: string, from: number): boolean;
declare function $capture(index: number): number;
declare function $exit(status: number): never;
declare function $unsupported(feature: string): never;
