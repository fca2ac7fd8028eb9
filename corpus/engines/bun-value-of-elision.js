// Bun 1.5.0: reads the value of an element that a pattern skips.
// https://tc39.es/ecma262/#sec-runtime-semantics-iteratorbindinginitialization
let reads = 0;
const result = { get value() { reads++; } };
const [,] = { [Symbol.iterator]: () => ({ next: () => result }) };
console.log(reads);
