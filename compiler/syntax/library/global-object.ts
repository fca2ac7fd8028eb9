// `globalThis`.

import * as globals from "./globals.ts";
import { provided } from "./provided.ts";

export const globalThis: Value = {
  $tag: "global",
  [Symbol.toStringTag]: "global",
  undefined: undefined,
  NaN: NaN,
  Infinity: Infinity,
  AggregateError: globals.AggregateError,
  Array: globals.Array,
  ArrayBuffer: globals.ArrayBuffer,
  BigInt: globals.BigInt,
  BigInt64Array: globals.BigInt64Array,
  BigUint64Array: globals.BigUint64Array,
  Boolean: globals.Boolean,
  clearImmediate: globals.clearImmediate,
  clearInterval: globals.clearInterval,
  clearTimeout: globals.clearTimeout,
  console: globals.console,
  DataView: globals.DataView,
  Date: globals.Date,
  decodeURI: globals.decodeURI,
  decodeURIComponent: globals.decodeURIComponent,
  encodeURI: globals.encodeURI,
  encodeURIComponent: globals.encodeURIComponent,
  Error: globals.Error,
  escape: globals.escape,
  EvalError: globals.EvalError,
  FinalizationRegistry: globals.FinalizationRegistry,
  Float16Array: globals.Float16Array,
  Float32Array: globals.Float32Array,
  Float64Array: globals.Float64Array,
  Function: globals.Function,
  global: globals.globalThis,
  globalThis: globals.globalThis,
  Int16Array: globals.Int16Array,
  Int32Array: globals.Int32Array,
  Int8Array: globals.Int8Array,
  isFinite: globals.isFinite,
  isNaN: globals.isNaN,
  Iterator: globals.Iterator,
  JSON: globals.JSON,
  Map: globals.Map,
  Math: globals.Math,
  Number: globals.Number,
  Object: globals.Object,
  parallel: globals.parallel,
  parseFloat: globals.parseFloat,
  parseInt: globals.parseInt,
  performance: globals.performance,
  println: globals.println,
  process: globals.process,
  Promise: globals.Promise,
  Proxy: globals.Proxy,
  queueMicrotask: globals.queueMicrotask,
  RangeError: globals.RangeError,
  ReferenceError: globals.ReferenceError,
  Reflect: globals.Reflect,
  RegExp: globals.RegExp,
  Set: globals.Set,
  setImmediate: globals.setImmediate,
  setInterval: globals.setInterval,
  setTimeout: globals.setTimeout,
  String: globals.String,
  structuredClone: globals.structuredClone,
  Symbol: globals.Symbol,
  synchronized: globals.synchronized,
  SyntaxError: globals.SyntaxError,
  tick: globals.tick,
  tick_d: globals.tick_d,
  TypeError: globals.TypeError,
  Uint16Array: globals.Uint16Array,
  Uint32Array: globals.Uint32Array,
  Uint8Array: globals.Uint8Array,
  Uint8ClampedArray: globals.Uint8ClampedArray,
  unescape: globals.unescape,
  URIError: globals.URIError,
  WeakMap: globals.WeakMap,
  WeakRef: globals.WeakRef,
  WeakSet: globals.WeakSet,

  get AbortController(): Value {
    return provided("AbortController");
  },
  get AbortSignal(): Value {
    return provided("AbortSignal");
  },
  get atob(): Value {
    return provided("atob");
  },
  get btoa(): Value {
    return provided("btoa");
  },
  get Buffer(): Value {
    return provided("Buffer");
  },
  get crypto(): Value {
    return provided("crypto");
  },
  get DOMException(): Value {
    return provided("DOMException");
  },
  get Event(): Value {
    return provided("Event");
  },
  get EventTarget(): Value {
    return provided("EventTarget");
  },
  get Intl(): Value {
    return provided("Intl");
  },
  get navigator(): Value {
    return provided("navigator");
  },
  get TextDecoder(): Value {
    return provided("TextDecoder");
  },
  get TextEncoder(): Value {
    return provided("TextEncoder");
  },
  get URL(): Value {
    return provided("URL");
  },
  get URLSearchParams(): Value {
    return provided("URLSearchParams");
  },
};
