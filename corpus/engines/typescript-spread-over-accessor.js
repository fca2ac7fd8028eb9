// typescript 7.1.2: assigns a spread property instead of defining it.
// https://tc39.es/ecma262/#sec-copydataproperties
const a = { set b(value) {}, ...{ b: 1 } };
console.log(a.b);
