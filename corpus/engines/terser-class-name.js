// terser 5.51.4 {"keep_fnames": true, "keep_classnames": true}: loses the inferred name.
const a = class {};
console.log(a);
