// uglify-js 3.19.3: turns an increment into a unary plus, which throws for a BigInt.
// https://tc39.es/ecma262/#sec-postfix-increment-operator-runtime-semantics-evaluation
let a = 1n;
console.log(String(a++));
