function f(a: number[], n: number) { let s = 0; for (let i = 0; s < n; i++) s += a[i] * 0.5; return s; }
