// babel 8.1.9: does not check `this` in a derived constructor that never calls super.
// https://tc39.es/ecma262/#sec-function-environment-records-getthisbinding
class A {}
class B extends A {
  constructor() {
    this.a = 0;
  }
}
try {
  new B();
} catch (error) {
  console.log(error.name);
}
