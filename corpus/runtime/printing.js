// Random values through `console.log`: where lines break, and how columns form.
let seed = 11;
const random = (limit) => (seed = (seed * 16807) % 2147483647) % limit;
const pick = (items) => items[random(items.length)];
const times = (count, make) => Array.from({ length: count }, make);

class Point {}
class Registry extends Map {}
class Child extends Point {}
const WORDS = ["", "a", "it's", `'"`, "'\"`", "tab\t\x7f", "漢字", "😀", "\ud800", "line\n".repeat(17), "w".repeat(23)];
const KEYS = ["a", "long_name", "with space", "7", "$", "é", "b", "c"];

const number = () => pick([1, -1, 0.5]) * random(10 ** random(7));
const leaf = () => pick([number, number, () => pick(WORDS), () => pick([null, undefined, true, NaN, Child, pick])])();

function decorated(object, count, depth) {
  for (let i = 0; i < count; i++) object[pick(KEYS)] = random(25) === 0 ? object : value(depth - 1);
  return object;
}

function value(depth) {
  if (depth <= 0) return leaf();
  return pick([
    leaf,
    () => times(random(depth > 1 ? 3 : 9), () => value(depth - 1)),
    () => decorated(times(random(20), pick([number, leaf])), random(2), 1),
    () => decorated(new Array(random(3)), random(2), depth),
    () => decorated(pick([{}, {}, new Point(), Object.create(null), () => {}]), random(4), depth),
    () => new (pick([Map, Registry]))(times(random(3), () => [leaf(), value(depth - 1)])),
    () => new Set(times(random(4), () => value(depth - 1))),
    () => new (pick([Int16Array, Float64Array]))(times(random(12), number)),
  ])();
}

for (let i = 0; i < 60; i++) console.log(value(1 + (i % 4)));
console.log(times(103, number), new Array(200).fill("x", 0, 99));
console.log({ get a() {}, set b(x) {}, get c() {}, set c(x) {} });
console.log("%s %d %i %f %j %o %c%%", new Point(), "0x10", " -12.9e3", ".5e1x", { a: [undefined, "\n"] }, [{ a: 1 }], "", 1);
