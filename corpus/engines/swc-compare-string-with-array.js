// swc 1.16.32: compares a string and an array as numbers.
// https://tc39.es/ecma262/#sec-islessthan
console.log("a" > []);
