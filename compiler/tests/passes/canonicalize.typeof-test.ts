function f(n: number) { const x = n > 0 ? n : "text"; return typeof x === "number"; }
