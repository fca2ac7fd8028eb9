// swc 1.16.32: drops the effect of a computed key.
// https://tc39.es/ecma262/#sec-evaluate-property-access-with-expression-key
let a;
({})[++a] = 0;
console.log(a);
