// uglify-js 3.19.3: writes a pattern whose rest element is not the last, which does not parse.
const f = (a, b, c, d) => {
  if (a) {
    return;
  }
  f(0, { ...(0).c, zed: 0 }, (([]) => {})(), b[0]);
};
f(1);
