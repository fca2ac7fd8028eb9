// `Array.prototype` is an array: elements lengthen it, and a shorter length removes them.
const show = (label) => console.log(label, Array.prototype.length, [][2], [, , , ,][3], 2 in []);
console.log(Array.isArray(Array.prototype), Object.prototype.toString.call(Array.prototype));
show("new");
for (let round = 0; round < 3; round++) {
  Array.prototype[2] = round;
  show("stored");
  Object.defineProperty(Array.prototype, 3, { value: "defined", configurable: true });
  show("defined");
  Array.prototype.length = 3;
  show("shortened");
  delete Array.prototype[2];
  show("deleted");
  Array.prototype[2] = "again";
  if (round === 1) Object.defineProperty(Array.prototype, "length", { value: 0 });
  else Array.prototype.length = 0;
  show("emptied");
}
const list = [];
list[3] = 0;
console.log(list.pop(), list.pop(), Object.getOwnPropertyDescriptor(Array.prototype, "length"));
console.log(Object.create(Array.prototype).length);
