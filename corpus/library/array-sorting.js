// Sorting: the default order, holes, stability, and the very comparisons that Node makes.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

table("sort",
  () => [[10, 9, 1, -1, -2].sort(), ["b", "B", "a", "é", ""].sort(), [true, null, NaN, [0], {}].sort()],
  () => [[3, , undefined, 1, , "z"].sort(), [undefined, 2, 1].sort((a, b) => b - a), [, 1].toSorted()],
  () => [[2, 1, 3].sort(() => NaN), [2, 1, 3].sort((a, b) => `${a - b}`), [2, 1, 3].sort((a, b) => a > b)],
  () => [].sort.call({ 0: "b", 2: "a", length: 3 }), () => Object.freeze([1]).sort(), () => Object.freeze([1, 2]).sort(),
  () => Object.freeze([2, 1]).toSorted(), () => [].sort(null), () => [].toSorted(1),
  () => {
    const array = [3, 2, 1];
    try {
      array.sort(() => { throw 0; });
    } catch {}
    return array;
  },
  () => {
    const array = [3, 2, 1];
    return array.sort((a, b) => ((array.length = 0), a - b));
  },
);

let seed = 1;
const random = (limit) => (seed = (seed * 16807) % 2147483647) % limit;
const shapes = [() => random(1000), () => random(3), (i) => i, (i) => -i, (i) => (i % 150) + random(2), (i) => i + random(90)];
const comparators = [(a, b) => a - b, (a, b) => (a > b ? 1 : -1), () => random(16) - 1];

function fingerprint(length, shape, compare) {
  const keys = Array.from({ length }, (_, i) => shape(i));
  let hash = 0;
  let comparisons = 0;
  const order = [...keys.keys()].sort((a, b) => {
    comparisons++;
    hash = (hash * 31 + a * 1000 + b) | 0;
    return compare(keys[a], keys[b]);
  });
  return `${comparisons}:${order.reduce((sum, index) => (sum * 31 + index) | 0, hash)}`;
}

for (const length of [2, 9, 64, 400]) {
  for (const compare of comparators) console.log(length, shapes.map((shape) => fingerprint(length, shape, compare)).join(" "));
}
