// The global names. Those that start with `$` are for the compiler and the oracle: no program can name them.

export { Array } from "./array.ts";
export { Boolean } from "./boolean.ts";
export { structuredClone } from "./clone.ts";
export { Map, Set } from "./collections.ts";
export { console, println } from "./console.ts";
export { Error, RangeError, ReferenceError, SyntaxError, TypeError } from "./error.ts";
export { $fs } from "./fs.ts";
export { Function } from "./function.ts";
export { $cursorOf } from "./iterator.ts";
export { JSON } from "./json.ts";
export { Math } from "./math.ts";
export { isFinite, isNaN, Number } from "./number.ts";
export { parseFloat, parseInt } from "./number-parsing.ts";
export { $copyProperties, $keysIn, $restProperties, Object } from "./object.ts";
export { $finish, process } from "./process.ts";
export { String } from "./string.ts";
export { parallel, synchronized } from "./threads.ts";
export { Date, performance, tick, tick_d } from "./time.ts";
export {
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
} from "./typed-kinds.ts";
