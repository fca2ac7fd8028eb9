// Iterators that the program has given a `next` or a `return`.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

let calls = [];
function watched(items, close = () => ({})) {
  const iterator = items.values();
  calls = [];
  iterator.return = function (...values) {
    calls.push(`closed ${this === iterator} ${values.length}`);
    return close();
  };
  return iterator;
}
function counting(iterator, limit) {
  let count = 0;
  iterator.next = () => ({ done: count >= limit, value: [count, count++] });
  return iterator;
}
const fail = () => { throw new RangeError("own"); };
const after = (action) => () => {
  try { calls = [action(), ...calls]; } catch (error) { calls.push(error.name); }
  return calls;
};

table("next",
  () => [...counting([].keys(), 2)], () => Array.from(counting(new Set().values(), 1)), () => new Map(counting(new Map().keys(), 2)),
  () => { const [a, , b = 7, ...rest] = counting(new Int8Array(0).entries(), 2); return [a, b, rest]; },
  () => Object.fromEntries(counting([].values(), 2)), () => Math.max(...Object.assign([1].values(), { next: () => ({ done: 1 }) })),
  () => [...Object.assign([1].values(), { next: () => 1 })], () => [...Object.assign([1].values(), { next: undefined })],
  () => { const it = [1, 2].values(), seen = []; for (const x of it) { seen.push(x); it.next = fail; } return seen; },
  () => { const it = counting([5].values(), 0); delete it.next; return [...it]; });

table("return",
  after(() => { for (const x of watched([1, 2])); }), after(() => { for (const x of watched([1, 2])) break; }),
  after(() => { for (const x of watched([1, 2])) return x; }), after(() => { for (const x of watched([1, 2])) fail(); }),
  after(() => { let sum = 0; outer: for (const y of [1, 2]) for (const x of watched([3, 4])) { sum += x * y; continue outer; } return sum; }),
  after(() => { for (const x of watched([1])) try { break; } finally { calls.push("finally"); } }),
  after(() => { for (const [x] of watched([1])); }), after(() => { for (const x of watched([1], () => 1)) break; }),
  after(() => { for (const x of watched([1], fail)) null.x; }), after(() => { for (const x of watched([1], fail)) return 1; }),
  after(() => { for (const x of Object.assign(watched([1]), { next: fail })); }),
  after(() => { const it = [1].values(); for (const x of it) { it.return = () => calls.concat(calls.push("late")); break; } }),
  after(() => { const it = watched([1, 2]); for (const x of it) return [...it]; }));

table("patterns",
  after(() => { const [] = watched([]); }), after(() => { let [a] = watched([1]); return ++a; }),
  after(() => { const [a, b] = watched([1]); return [a, b]; }), after(() => { const [a, ...b] = watched([1, 2]); return b; }),
  after(() => { const [a = fail()] = watched([undefined]); }), after(() => (([a, [b]]) => a + b)(watched([1, [2], 3]))));

table("library",
  after(() => new Map(watched([1]))), after(() => new Set(watched([1]))), after(() => Array.from(watched([1]), fail)),
  after(() => Object.fromEntries(watched([1]))), after(() => Map.groupBy(watched([1]), fail)),
  after(() => Object.fromEntries(Object.assign(watched([]), { next: fail }))),
  () => [[].keys().constructor.name, new Map().keys().constructor === new Set().keys().constructor]);
