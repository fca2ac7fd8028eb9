// A small recursion is inlined into itself, together with the only call of another function.
const climb = (a) => (a > 5 ? 0 : climb(a + 1) + "1".charCodeAt());
function again(first, action) {
  if (first) again(false, action);
  action();
}
let calls = 0;
again(true, () => calls++);
console.log(climb(0), calls);
