// QuickJS 2025-09-13: gives the defaults of parameters their own copies of the parameters.
// https://tc39.es/ecma262/#sec-functiondeclarationinstantiation
function f(a, b = () => a) {
  a = 0;
  return b();
}
console.log(f());
