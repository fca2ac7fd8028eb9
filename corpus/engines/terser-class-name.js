// terser 5.51.4 {"keep_fnames": true, "keep_classnames": true}: loses the inferred name.
// https://tc39.es/ecma262/#sec-let-and-const-declarations-runtime-semantics-evaluation
const a = class {};
console.log(a);
