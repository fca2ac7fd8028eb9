// swc 1.16.32: drops the effect of a computed key.
let a;
({})[++a] = 0;
console.log(a);
