// esbuild 0.28.2: folds the power as C's pow does.
// https://tc39.es/ecma262/#sec-numeric-types-number-exponentiate
const a = 1 ** Infinity;
console.log(a);
