// uglify-js 3.19.3: writes a pattern whose rest element is not the last, which does not parse.
// https://tc39.es/ecma262/#sec-destructuring-binding-patterns
const f = (a, b, c, d) => {
  if (a) {
    return;
  }
  f(0, { ...(0).c, zed: 0 }, (([]) => {})(), b[0]);
};
f(1);
