function f(n: number) { return (n & 255) + 1 + 2; }
