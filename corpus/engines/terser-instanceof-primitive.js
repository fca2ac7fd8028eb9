// terser 5.51.4: drops the TypeError.
// https://tc39.es/ecma262/#sec-instanceofoperator
try {
  0 instanceof "";
} catch {
  console.log();
}
