function f(x: number, y: number) { if (x < y) console.log(y <= x); }
