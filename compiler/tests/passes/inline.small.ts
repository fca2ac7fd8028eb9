function sign(x) { return x < 0 ? -1 : 1; }
function f(n: number) { return sign(n) + sign(-n); }
