// QuickJS 2025-09-13: closes a spread iterator whose next has thrown.
// https://tc39.es/ecma262/#sec-runtime-semantics-arrayaccumulation
const iterator = { next() { throw 0; }, return() { console.log("closed"); } };
try {
  [...{ [Symbol.iterator]: () => iterator }];
} catch {
  console.log("caught");
}
