function f(n: number) { let p = 1; while (Math.random() < n) p *= n; return n; }
