// Nothing in the text shows that a plain function is constructed.
function empty() {}
function maker() {
  return { made: true };
}
class Thing {}
for (const kind of [Thing, empty, maker]) {
  const made = new kind();
  console.log(made, made instanceof kind);
}
