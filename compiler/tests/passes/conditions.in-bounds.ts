function f(a: number[], n: number) { const i = n >>> 0; return i < a.length ? a[i] : 0; }
