// QuickJS 2025-09-13: overwrites elements before it reads them when typed arrays of two types share a buffer.
// https://tc39.es/ecma262/#sec-settypedarrayfromtypedarray
const a = new Int32Array([1, 0]);
new Int16Array(a.buffer, 2).set(a, 1);
console.log(a.join());
