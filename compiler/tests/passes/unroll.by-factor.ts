function f(n: number) { let s = 0; for (let i = 0; i < (n | 0); i++) s ^= i; return s; }
