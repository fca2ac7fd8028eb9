// variant: passes=infer,canonicalize,dce,inline,canonicalize,gvn,load-elim,scalar-replace,conditions,dce,infer,canonicalize,inline,load-elim,scalar-replace,lock-elide,canonicalize,gvn graph
let a;
function f(c, d = a & 1 ? { a: 0 } : {}) {
  if (c <= 0) {
    return 0;
  }
  let e = f(c - 1);
  function h(i, j) {
    if ([[i.a, d.a, j]].length) {
      console.log(Math.imul(i.a, i.a + e));
    }
  }
  h(d, a & 1);
}
a = 1;
const b = {};
function g() {
  b;
}
f(2, b);
