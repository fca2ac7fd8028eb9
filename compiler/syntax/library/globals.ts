// The global names. Those that start with `$` are for the compiler and the oracle: no program can name them.

export { Array } from "./array.ts";
export { Boolean } from "./boolean.ts";
export { structuredClone } from "./clone.ts";
export { Map, Set } from "./collections.ts";
export { console, println } from "./console.ts";
export {
  AggregateError,
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
} from "./error.ts";
export { $fs } from "./fs.ts";
export { Function } from "./function.ts";
export { globalThis } from "./global-object.ts";
export { Iterator } from "./iterator.ts";
export { JSON } from "./json.ts";
export * from "./language.ts";
export { Math } from "./math.ts";
export { isFinite, isNaN, Number } from "./number.ts";
export { parseFloat, parseInt } from "./number-parsing.ts";
export { Object } from "./object.ts";
export { $finish, process } from "./process.ts";
export { Proxy } from "./proxy.ts";
export { Reflect } from "./reflect.ts";
export { String } from "./string.ts";
export { Symbol } from "./symbol.ts";
export { parallel, synchronized } from "./threads.ts";
export { Date, performance, tick, tick_d } from "./time.ts";
export * from "./typed-kinds.ts";
export * from "./weak.ts";
