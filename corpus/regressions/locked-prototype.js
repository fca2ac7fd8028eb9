// The mark of a prototype that a cache trusts was also that of an object whose lock is removed.
const a = { a: 0 };
parallel(2, () => {
  synchronized(a, () => {});
});
for (let b = 0; b < 2; b++) {
  try {
    synchronized(a, () => {});
    (b ? null : { __proto__: a }).a;
  } catch {}
}
console.log(a);
