// terser 5.51.4: drops the RangeError.
// https://tc39.es/ecma262/#sec-arraysetlength
try {
  [].length = 0.5;
} catch {
  console.log();
}
