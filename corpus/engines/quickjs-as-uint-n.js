// QuickJS 2025-09-13: gives a negative result for an unsigned conversion.
// https://tc39.es/ecma262/#sec-bigint.asuintn
console.log(String(BigInt.asUintN(64, 2n ** 100n - 1n)));
