// without inline
function size(p) { return p.x; }
function f(n: number) { return size({ x: n }); }
