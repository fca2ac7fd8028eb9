// Each lookup runs often enough to be remembered, and then something changes that it rested on.
const opaque = (value) => [value, 0, "", {}][Date.now() > 0 ? 0 : 1];
const see = (object) => [object.x, "x" in object, Object.hasOwn(object, "x"), object[opaque("x")]].join();
function watch(label, object, change) {
  const before = [see(object), see(object)];
  change();
  console.log(label, ...before, see(object), see(object));
}
const chain = () => {
  const top = opaque(JSON.parse('{"x":"top"}'));
  const middle = Object.create(top);
  return [Object.create(middle), middle, top];
};
const changes = {
  shadowed: (middle) => (middle[opaque("x")] = "middle"),
  overwritten: (_, top) => (top.x = "new"),
  deleted: (_, top) => delete top.x,
  getter: (_, top) => Object.defineProperty(top, "x", { get: () => "got" }),
  reparented: (middle) => Object.setPrototypeOf(middle, { x: "other" }),
  outgrown: (_, top) => {
    for (let key = 0; key < 200; key++) top["k" + key] = key;
    top.x = "moved";
  },
};
for (const [label, change] of Object.entries(changes)) {
  const [object, middle, top] = chain();
  watch(label, object, () => change(middle, top));
}

// A store that has added the key meets a setter, and then a frozen prototype.
const [, middle, top] = chain();
const stored = () => {
  const object = Object.create(middle);
  try {
    object.x = 1;
  } catch (error) {
    return error.name;
  }
  return Object.keys(object).join();
};
console.log(stored(), stored());
Object.defineProperty(middle, "x", { set: (value) => console.log("set", value), configurable: true });
console.log(stored(), stored(), delete middle.x, stored(), stored(), Object.freeze(top) && stored());

// Prototypes die young, and others take their addresses.
let sum = 0;
for (let turn = 0; turn < 300; turn++) sum += Object.create(JSON.parse(turn % 2 ? '{"x":1}' : '{"y":0,"x":2}')).x;
console.log(sum);
