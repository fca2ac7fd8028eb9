// `node:util/types`.

function isKind(kind: string, detail?: (inside: Value) => boolean): (value: Value) => boolean {
  return (value) => $peek(value)[0] === kind && (detail === undefined || detail($peek(value)[1]));
}

function isTagged(tag: string): (value: Value) => boolean {
  return (value) => Object.prototype.toString.call(value) === `[object ${tag}]`;
}

export const isDate = isKind("Date");
export const isRegExp = isKind("RegExp");
export const isMap = isKind("Map");
export const isSet = isKind("Set");
export const isPromise = isKind("Promise");
export const isProxy = isKind("Proxy");
export const isNativeError = isKind("Error");
export const isArgumentsObject = isKind("Arguments");
export const isModuleNamespaceObject = isKind("Module");
export const isArrayBuffer = isKind("ArrayBuffer");
export const isAnyArrayBuffer = isArrayBuffer;
export const isDataView = isKind("DataView");
export const isTypedArray = isKind("TypedArray");
export const isUint8Array = isKind("TypedArray", (name) => name === "Uint8Array");
export const isBoxedPrimitive = isKind("Boxed");
export const isNumberObject = isKind("Boxed", (primitive) => typeof primitive === "number");
export const isStringObject = isKind("Boxed", (primitive) => typeof primitive === "string");
export const isBooleanObject = isKind("Boxed", (primitive) => typeof primitive === "boolean");
export const isWeakMap = isTagged("WeakMap");
export const isWeakSet = isTagged("WeakSet");
export const isAsyncFunction = (value: Value): boolean =>
  isTagged("AsyncFunction")(value) || isTagged("AsyncGeneratorFunction")(value);
export const isGeneratorFunction = (value: Value): boolean =>
  isTagged("GeneratorFunction")(value) || isTagged("AsyncGeneratorFunction")(value);
export const isArrayBufferView = (value: Value): boolean => isTypedArray(value) || isDataView(value);
