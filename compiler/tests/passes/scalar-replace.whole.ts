// without load-elim
function f(n: number) { const p = { x: n }; p.x++; return p.x; }
