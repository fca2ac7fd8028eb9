import pm from "picomatch";
console.log(["a/b.js", "a/.c.js", "x.ts", "a/b/c.tsx"].map(pm("**/*.{js,ts?(x)}") as any), pm.makeRe("!(a)/*").source);
