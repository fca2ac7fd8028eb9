// without inline
function f(n) { return { low: n & 7, high: n >> 3 }; }
function g(n: number) { const p = f(n), high = p.high; return n > 0 && n < -1 ? high : p.low; }
