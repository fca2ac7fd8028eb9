// QuickJS 2025-09-13: orders a negative BigInt and a negative number the wrong way round.
// https://tc39.es/ecma262/#sec-islessthan
console.log(-1n < -2.5);
