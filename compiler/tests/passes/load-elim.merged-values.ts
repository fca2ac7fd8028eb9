function f(p: { x: number }, n: number) { if (n > 0) p.x = n; else p.x = -n; return p.x; }
