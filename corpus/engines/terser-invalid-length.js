// terser 5.51.4: drops the RangeError.
try {
  [].length = 0.5;
} catch {
  console.log();
}
