// uglify-js 3.19.3: drops the RangeError.
// https://tc39.es/ecma262/#sec-arraysetlength
try {
  [].length = 0.5;
} catch {
  console.log("RangeError");
}
