// Inlining leaves a dead arm for the iterator of a typed array in a loop over that of a plain one.
function f(...a) {
  for (let b = 0; b < 10; b++) {
    console.log(a[b]());
  }
}
function g() {
  (0).return = 0;
}
const h = (c) => c;
f(() => {}, () => {}, () => new Map(h(new Map().keys())), () => {
  const [...d] = h(new Int8Array().entries());
}, () => {}, () => {}, () => {}, () => {}, () => {}, () => {
  const e = h([].values());
  delete (0).next;
  return [...e];
});
