// QuickJS 2025-09-13: refuses to assign through super to a property that an inextensible receiver has.
// https://tc39.es/ecma262/#sec-ordinarysetwithowndescriptor
const a = { b: 0, m() { super.b = 1; } };
Object.preventExtensions(a).m();
console.log(a.b);
