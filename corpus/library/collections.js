// Map and Set, and changes to them during iteration.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const range = (length) => Array.from({ length }, (_, i) => i);
const shared = {};
const keys = [0, -0, NaN, 0 / 0, "0", 1, 0.5 + 0.5, 1.5, "ab", ["a", "b"].join(""), null, undefined, true, shared, shared, {}];

table("Map",
  () => [new Map(), new Map(null), new Map(new Map([[1, 2]])), new Map([[1], { 0: 2, 1: 3 }]), new Map(["a"].entries())],
  () => new Map(keys.map((key, i) => [key, i])), () => new Map([1]), () => new Map(1),
  () => {
    const map = new Map().set("a", 1).set("b", undefined).set("a", 3);
    return [map.get("a"), map.get("z"), map.has("b"), map.delete("a"), map.delete("a"), map.set("a", 4).size, [...map].join(" ")];
  },
  () => {
    const map = new Map([[1, "a"], [2, "b"]]);
    return [[...map.keys()], [...map.values()], [...map.entries()].join(" "), map.entries().next().value, map.clear(), map];
  },
  () => {
    const calls = [];
    new Map([[1, 2]]).forEach(function (value, key, map) { calls.push(this, value, key, map); }, "self");
    return calls;
  },
  () => new Map().forEach(), () => (new Map().size = 1), () => Map.groupBy([1, 2, 3], (x, i) => (i < 2 ? -0 : x)),
);
table("Set",
  () => new Set(keys), () => [new Set(), new Set("aba"), new Set([, 1]), new Set([-0]).has(0)], () => new Set({}),
  () => {
    const set = new Set().add(1).add(2).add(1);
    return [set.size, set.delete(1), set.delete(1), [...set.add(1).keys()], [...set.values()], [...set.entries()].join(" "), set.clear()];
  },
  () => {
    const calls = [];
    new Set([1]).forEach(function (value, key, set) { calls.push(this, value, key, set); }, "self");
    return calls;
  },
);

class Counter extends Map {
  get(key) {
    return super.get(key) ?? 0;
  }
  set(key, value) {
    return super.set(key, this.get(key) + value);
  }
}
table("subclasses", () => new Counter([["a", 1], ["a", 2]]), () => new (class Bag extends Set { label = "x"; })([1]));

function visit(size, change) {
  const set = new Set(range(size));
  const seen = [];
  for (const key of set) {
    seen.push(key);
    change(set, key);
  }
  return `${seen} / ${[...set]}`;
}
table("while iterating",
  () => visit(1, (set, key) => key < 20 && set.add(key + 1)), () => visit(6, (set, key) => set.delete(key + 1)),
  () => visit(3, (set, key) => set.delete(key) && key < 30 && set.add(key + 3)),
  () => visit(5, (set, key) => key === 2 && (set.clear(), set.add(8).add(9))),
  () => visit(100, (set, key) => key === 3 && range(97).forEach((other) => other !== 50 && set.delete(other))),
  () => {
    const set = new Set([1]);
    const values = set.values();
    return [values.next(), values.next(), set.add(2).size, values.next()];
  },
);

let seed = 7;
const random = (limit) => (seed = (seed * 16807) % 2147483647) % limit;
const map = new Map();
const cursors = range(3).map(() => map.entries());
let hash = 0;
for (let step = 1; step <= 3000; step++) {
  const key = random(80);
  if (random(10) < (step % 1000 < 500 ? 8 : 1)) map.set(key, step);
  else map.delete(random(2) === 0 ? key : map.keys().next().value);
  if (random(700) === 0) map.clear();
  const which = random(30);
  if (which < cursors.length) {
    const { value, done } = cursors[which].next();
    if (done) cursors[which] = map.entries();
    else hash = (hash * 31 + value[0] + value[1]) | 0;
  }
  hash = (hash * 31 + (map.get(random(80)) ?? map.size)) | 0;
  if (step % 300 === 0) console.log(step, map.size, hash);
}
