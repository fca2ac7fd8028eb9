// terser 5.51.4: drops the TypeError.
try {
  "" in 0;
  console.log();
} catch {}
