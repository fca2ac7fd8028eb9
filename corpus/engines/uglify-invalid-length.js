// uglify-js 3.19.3: drops the RangeError.
try {
  [].length = 0.5;
} catch {
  console.log("RangeError");
}
