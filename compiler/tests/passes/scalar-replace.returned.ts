// without inline
function f(n) { return { low: n & 7, high: n >> 3 }; }
function g(n: number) { const p = f(n); return p.low + p.high; }
