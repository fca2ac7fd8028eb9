// swc 1.16.32: drops the effect of an operand of typeof.
let a;
for (; 0 <= typeof { b: a -= 0 };) {}
console.log(a);
