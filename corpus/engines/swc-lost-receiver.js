// swc 1.16.32: calls a method without its receiver.
// https://tc39.es/ecma262/#sec-evaluatecall
function f() {
  return this;
}
const a = { whose: f, inner: { whose: f } };
console.log([a.whose(), a.inner]);
