// swc 1.16.32: calls a method without its receiver.
function f() {
  return this;
}
const a = { whose: f, inner: { whose: f } };
console.log([a.whose(), a.inner]);
