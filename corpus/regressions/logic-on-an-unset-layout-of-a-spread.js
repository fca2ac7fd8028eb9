// variant: passes=gvn,conditions,scalar-replace,scalar-replace,load-elim,gvn,dce,lock-elide,infer,canonicalize,scalar-replace,canonicalize,inline,canonicalize,unroll,canonicalize,gvn,licm,canonicalize,dce,load-elim,conditions,canonicalize,dce,conditions,interchange,infer,licm,load-elim,inline,stack-alloc,unbox thresholds=40,120,12,8192
let a = {};
a[""] = 0;
(function () {
  ({ ...a, b: 0 }.a);
  a = { a: a = { c: 0 } };
})();
