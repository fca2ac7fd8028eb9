function f(a: number, b: number) { return a < 1 && b < 2; }
