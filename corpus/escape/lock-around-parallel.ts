// A lock on a private object stays if it makes a `parallel` run in order.
// with -O2: locks >= 1
function inOrder(): string {
  let order = "";
  synchronized({}, () => parallel(8, (task) => (order += task)));
  return order;
}
console.log(inOrder());
