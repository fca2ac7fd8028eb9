// swc 1.16.32: drops the effect of an operand of typeof.
// https://tc39.es/ecma262/#sec-typeof-operator-runtime-semantics-evaluation
let a;
for (; 0 <= typeof { b: a -= 0 };) {}
console.log(a);
