function f(a: Int32Array) { let s = 0; for (let x = 0; x < 99; x++) for (let y = 0; y < 99; y++) s ^= a[y * 99 + x]; return s; }
