// babel 8.1.9: converts the computed key of a field for each instance, not once for the class.
// https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation
let count = 0;
class A {
  [{ toString: () => `key${count++}` }];
}
console.log(count, Object.keys(new A())[0], Object.keys(new A())[0]);
