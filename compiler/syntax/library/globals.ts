// The global names. Those that start with `$` are for the compiler and the oracle: no program can name them.

export { Array } from "./array.ts";
export { ArrayBuffer } from "./array-buffer.ts";
export { $startAsync, AsyncFunction as $AsyncFunction } from "./async.ts";
export {
  $startAsyncGenerator,
  AsyncGenerator as $AsyncGenerator,
  AsyncGeneratorFunction as $AsyncGeneratorFunction,
} from "./async-generator.ts";
export { $asyncCursorOf } from "./async-iterator.ts";
export { Big as $Big, $bigOfDigits, $bigOfNumber, $bigTextOf, $hashOfBig, $numberOfBig, $wrappedBig } from "./big.ts";
export * from "./big-operators.ts";
export { BigInt } from "./bigint.ts";
export { Boolean } from "./boolean.ts";
export { structuredClone } from "./clone.ts";
export { Map, Set } from "./collections.ts";
export { console, println } from "./console.ts";
export { DataView } from "./data-view.ts";
export { Date } from "./date.ts";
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
export { $enqueue, $keepAlive, $runEventLoop, queueMicrotask } from "./event-loop.ts";
export { $eval, $refuseCodeFromStrings, Function } from "./function.ts";
export { $startGenerator, Generator as $Generator, GeneratorFunction as $GeneratorFunction } from "./generator.ts";
export { globalThis } from "./global-object.ts";
export * from "./host.ts";
export { Iterator } from "./iterator.ts";
export { JSON } from "./json.ts";
export * from "./language.ts";
export { Math } from "./math.ts";
export * from "./modules.ts";
export * from "./namespace.ts";
export { isFinite, isNaN, Number } from "./number.ts";
export { parseFloat, parseInt } from "./number-parsing.ts";
export { Object } from "./object.ts";
export { $patternOf } from "./pattern.ts";
export { $setScript, process } from "./process.ts";
export { $finish, $mustFinish } from "./process-events.ts";
export { $rejected, Promise } from "./promise.ts";
export { Proxy } from "./proxy.ts";
export { Reflect } from "./reflect.ts";
export { $newRegExp, RegExp } from "./regexp.ts";
export * from "./sloppy.ts";
export { String } from "./string.ts";
export { Symbol } from "./symbol.ts";
export { parallel, synchronized } from "./threads.ts";
export { performance, tick, tick_d } from "./time.ts";
export { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from "./timers.ts";
export * from "./top-level.ts";
export * from "./typed-kinds.ts";
export { decodeURI, decodeURIComponent, encodeURI, encodeURIComponent, escape, unescape } from "./uri.ts";
export { $watch } from "./watch.ts";
export * from "./weak.ts";
