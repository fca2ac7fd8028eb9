class A {}
class B extends A {
  constructor() {}
}
try {
  new B();
} catch (error) {
  console.log(error.name);
}
