class Cell {
  value = [1, , 3];
  #secret = 0;
  method() {}
}
const shared = { n: -0 };
const original = {
  cell: new Cell(),
  map: new Map([[shared, new Set([shared, "s"])]]),
  shared,
  bare: Object.create(null),
  get computed() {
    return Object.freeze({ u: undefined });
  },
};
original.self = original;
const copy = structuredClone(original);
console.log(copy, copy.map.has(copy.shared), copy.shared === shared, Object.isFrozen(copy.computed));
console.log(structuredClone("text"), structuredClone(null), structuredClone(Object.assign([1], { extra: 2 })));

console.log(Object.prototype.hasOwnProperty.call(original, "cell"), Object.prototype.hasOwnProperty.call(original.bare, "x"));
console.log([null, [], 1, new Map()].map((value) => Object.prototype.toString.call(value)));
const list = Array.prototype.slice.call({ length: 2, 0: "a", 1: "b" });
console.log(Array.prototype.push.apply(list, [3, 4]), list);

console.log(typeof otherHost === "undefined" ? "no other host" : otherHost.version);
try {
  otherHost.start();
} catch (error) {
  console.log(error instanceof ReferenceError, error.message);
}
