// babel 8.1.9: takes super() for a call without new once the class has another parent.
// https://tc39.es/ecma262/#sec-getsuperconstructor
class A {}
class B extends A {}
Object.setPrototypeOf(B, class {});
console.log(new B() instanceof A);
