function f(n: number) { const p = { x: n }; return synchronized(p, () => p.x); }
