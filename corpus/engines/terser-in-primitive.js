// terser 5.51.4: drops the TypeError.
// https://tc39.es/ecma262/#sec-relational-operators-runtime-semantics-evaluation
try {
  "" in 0;
  console.log();
} catch {}
