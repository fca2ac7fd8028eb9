// esbuild 0.28.2: folds the power as C's pow does.
const a = 1 ** Infinity;
console.log(a);
