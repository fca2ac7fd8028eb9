function f(p: { x: number }, n: number) { let s = 0; while (s < n) s += p.x * 2; return s; }
