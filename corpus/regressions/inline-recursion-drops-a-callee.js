function f(b, c) {
  if (b) {
    f(0, c);
  }
  c();
}
let a;
f(1, () => a = 0);
