function f(n: number) { const p = { x: n }; if (n < 0) console.log(p); return p.x; }
