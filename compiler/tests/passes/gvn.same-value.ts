function f(a: number, b: number) { return a * b + b * a; }
