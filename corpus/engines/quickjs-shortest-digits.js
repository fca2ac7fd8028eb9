// QuickJS 2025-09-13: prints a power of two with more digits than it needs.
// https://tc39.es/ecma262/#sec-numeric-types-number-tostring
console.log("" + -5.684341886080802e-14);
