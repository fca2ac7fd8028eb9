// terser 5.51.4: drops the TypeError.
try {
  0 instanceof "";
} catch {
  console.log();
}
