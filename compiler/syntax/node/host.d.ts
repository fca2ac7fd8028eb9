// What these modules may assume besides ECMAScript, for tsc. ../library/host.ts has the helpers.

/** Whatever a program passes: its types promise nothing. */
type Value = any;
type Callback = (...values: Value[]) => Value;

declare const process: Value;
declare const console: Value;
declare const performance: Value;
declare function setTimeout(callback: Callback, delay?: number): Value;
declare function setInterval(callback: Callback, delay?: number): Value;
declare function setImmediate(callback: Callback, ...values: Value[]): Value;
declare function clearTimeout(timer: Value): void;
declare function clearInterval(timer: Value): void;
declare function clearImmediate(immediate: Value): void;

declare function $provide(name: string, value: Value): void;
declare function $system(call: number, a?: Value, b?: Value, c?: Value, d?: Value): number;
declare function $systemError(errno: number, call: string, path?: string, destination?: string): Value;
declare function $watch(file: number, callback: Callback): { cancel(): void };
declare function $writeText(stream: 1 | 2, text: string): void;
declare function $utf8Text(bytes: Uint8Array, start: number, end: number): string;
declare function $utf8Bytes(text: string, room: Uint8Array): number;
declare function $requireNative<T>(bytes: T): T;
declare function $peek(value: Value): Value[];
declare function $stop(feature: string): never;
declare function $standIn(feature: string): Value;
declare function $bigAccessor(isSigned: boolean, writes: boolean): Callback;
declare function $symbolsOf(object: Value): symbol[];
