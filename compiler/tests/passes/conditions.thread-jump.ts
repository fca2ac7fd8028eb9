// without scalar-replace
function f(n: number) { const found = n > 0 ? [n] : null; if (found) console.log(found); }
