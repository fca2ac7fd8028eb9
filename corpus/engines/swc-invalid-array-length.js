// swc 1.16.32: drops the RangeError.
// https://tc39.es/ecma262/#sec-array
try {
  new Array(0.5);
} catch {
  console.log("RangeError");
}
