// Array methods that search, call back, iterate or print.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const holey = () => [1, , NaN, undefined, 1, -0];
const like = { 0: "a", 2: "c", length: 3 };

table("at", () => [0, -1, 3, -4, 1.9, "1", NaN, undefined].map((i) => [7, 8, 9].at(i)), () => [].at.call(like, -1));
table("includes",
  () => [NaN, 0, undefined, "1", null].map((x) => holey().includes(x)),
  () => [[,].includes(), [1, 2].includes(1, 1), [1, 2].includes(1, -2), [1].includes(1, Infinity)],
);
table("indexOf",
  () => [NaN, 0, undefined, "1", 1].map((x) => holey().indexOf(x)),
  () => [1, -2, -1, -99, 99, -0, "x"].map((from) => holey().indexOf(1, from)), () => [].indexOf.call(like, "c"),
);
table("lastIndexOf",
  () => [NaN, 0, undefined, 1].map((x) => holey().lastIndexOf(x)), () => [,].lastIndexOf(),
  () => [3, -2, -3, -99, 99, -0, undefined].map((from) => holey().lastIndexOf(1, from)),
);

const methods = [
  ["forEach", [].forEach], ["map", [].map], ["filter", [].filter], ["flatMap", [].flatMap], ["every", [].every],
  ["some", [].some], ["find", [].find], ["findIndex", [].findIndex], ["findLast", [].findLast],
  ["findLastIndex", [].findLastIndex],
];
for (const [name, method] of methods) {
  const trace = (array, act, ...thisArg) => {
    const calls = [];
    const result = method.call(array, function (value, index, whole) {
      calls.push(`${this}:${value}@${index}${whole === array ? "" : "?"}`);
      return act(array, value);
    }, ...thisArg);
    return [result, calls.join(" ")];
  };
  const proceed = name === "every";
  table(name,
    () => trace(holey(), () => proceed), () => trace([0, 1, 2], (_, x) => x, "self"), () => trace([], () => 1),
    () => trace(like, (_, x) => x === "c", null), () => trace([1, 2], (a) => a.push(0) && proceed),
    () => trace([1, 2, 3], (a) => (a.pop(), proceed)), () => method.call([]), () => method.call(undefined, () => 0),
  );
}
table("built-ins as callbacks",
  () => [[0, 1, "", "a", null].filter(Boolean), ["1", "x"].map(Number), [1, null].map(String), ["10", "10", "10"].map(parseInt)],
  () => [[1.5, -1.5].map(Math.floor), [[1], 2].map(Array.isArray)], () => [1, 2].flatMap((x) => [x, , [x]]),
);

const pair = (a, b, i, whole) => `(${a} ${b}@${i}/${whole.length})`;
table("reduce",
  () => [, 1, , 2, 3].reduce(pair), () => [1, 2].reduce(pair, undefined), () => [].reduce(pair, 0), () => [, 5].reduce(pair),
  () => [].reduce(pair), () => [, ,].reduce(pair), () => [1].reduce(), () => [].reduce.call(like, pair, ""),
  () => [1, 2, 3].reduce((sum, x, _, a) => sum + x + a.pop(), 0),
);
table("reduceRight",
  () => [1, , 2, 3, ,].reduceRight(pair), () => [1, 2].reduceRight(pair, undefined), () => [,].reduceRight(pair),
);
table("iterators",
  () => [[...holey().keys()], [...holey().values()]], () => [...["a", ,].entries()],
  () => {
    const array = [1];
    const values = array.values();
    return [values.next(), array.push(2), values.next(), values.next(), array.push(3), values.next()];
  },
  () => {
    const keys = [7, 8, 9].keys();
    for (const _ of keys) break;
    const [second] = keys;
    return [second, ...keys, `${keys}`];
  },
  () => [...{}], () => [...5], () => [...null],
);
table("join",
  () => [holey().join(), holey().join(""), [1, 2].join(null), [1, 2].join(undefined), [null].join(), [].join("x")],
  () => [[1, [2, [3, null]], {}].join("|"), [].join.call(like, 0), `${[[], [[]], 1]}`, [1, 2] + [3], [true].toString()],
  () => [{ toString: () => "s", valueOf: () => "v" }, Object.assign([1], { toString: () => "own" })].join(),
  () => {
    const inner = [2];
    const outer = [1, inner, inner];
    inner.push(outer);
    outer.push(outer);
    return outer.join("-");
  },
  () => [Object.create(null)].join(),
);
