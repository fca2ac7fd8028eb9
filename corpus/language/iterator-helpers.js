// The methods of iterators, and when they close their sources.
function* naturals(label) {
  try {
    for (let n = 1; ; n++) yield n;
  } finally {
    console.log("closed", label);
  }
}
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name ?? error;
  }
};
console.log(naturals("take").filter((n) => n % 2).map((n, index) => n * 10 + index).drop(1).take(3).toArray());
console.log([...naturals("flatMap").flatMap((n) => [n, -n].values()).take(3)]);
console.log(naturals("find").find((n) => n > 2), naturals("some").some((n) => n > 1), naturals("every").every((n) => n < 3));
console.log(new Set([1, 2, 3]).values().reduce((sum, n) => sum + n), attempt(() => [].values().reduce(Math.max)));
new Map([["a", 1]]).entries().forEach(console.log);
console.log(attempt(() => naturals("throwing").map(() => { throw "mapper"; }).next()));
console.log(attempt(() => [1].values().take(-1)), attempt(() => [1].values().map()), attempt(() => [1].values().flatMap(String).next()));

const helper = naturals("break").map((n) => -n);
for (const value of helper) if (value < -1) break;
console.log(helper.next(), helper);
const reentered = [1].values().map(() => reentered.next());
console.log(attempt(() => reentered.next()), reentered.next());

let calls = 0;
const bare = { next: () => ({ done: ++calls > 4, value: calls }), return: () => (console.log("returned"), {}) };
console.log(Iterator.from(bare).take(2).toArray(), Iterator.from("ab").toArray());
