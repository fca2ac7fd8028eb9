// terser 5.51.4 --module --compress --mangle --keep-fnames --keep-classnames loses the inferred name.
const a = class {};
console.log(a);
