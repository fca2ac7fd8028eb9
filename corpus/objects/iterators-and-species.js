// The iterator protocol, patched iterators, subclasses of built-ins, and elements on a prototype.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

/** What an operation asks of an iterator over 1, 2 and 3. */
function traced(operate, close = () => ({})) {
  const log = [];
  let n = 0;
  const iterator = { next: () => (log.push("next"), { done: ++n > 3, value: n }), return: () => (log.push("return"), close()) };
  try {
    operate({ [Symbol.iterator]: () => iterator });
  } catch (error) {
    log.push(error.name);
  }
  return log.join(" ");
}
function patched(object, key, value, run) {
  const old = Object.getOwnPropertyDescriptor(object, key);
  object[key] = value;
  try {
    return run();
  } finally {
    if (old) Object.defineProperty(object, key, old);
    else delete object[key];
  }
}
const fail = () => { throw new RangeError(); };
const arrayIterators = Object.getPrototypeOf([].values());
class List extends Array { get last() { return this.at(-1); } }
class Plain extends Array { static get [Symbol.species]() { return Array; } }
class Bytes extends Uint8Array {}

table("closing",
  () => traced((items) => { for (const _ of items); }),
  () => traced((items) => { for (const _ of items) break; }),
  () => traced((items) => { for (const _ of items) break; }, () => 1),
  () => traced((items) => { for (const _ of items) fail(); }, () => null.x),
  () => traced(([a, , c]) => {}),
  () => traced(([]) => {}),
  () => traced(([a, ...rest]) => {}),
  () => traced((items) => new Map(items)),
  () => traced((items) => Array.from(items, fail)),
  () => traced((items) => Int8Array.from(items)),
);
table("patched",
  () => patched(Array.prototype, Symbol.iterator, () => "ab"[Symbol.iterator](), () => [...[1], Math.max.apply(null, [1, 2])]),
  () => patched(arrayIterators, "next", () => ({ done: true }), () => [new Set([1]).size, ...[2]]),
  () => { let rest; patched(arrayIterators, "return", function () { rest = this.next(); return {}; }, () => { const [a] = [1, 2]; }); return rest; },
  () => patched(Array.prototype, "values", null, function () { return [...arguments].length; }),
  () => patched(Map.prototype, "set", fail, () => Map.groupBy([1], () => 0).size),
  () => patched(Object.prototype, 1, "inherited", () => JSON.stringify([[...[0, , 2]], [0, , 2].slice(), [0, ,].pop(), [0, , 2].indexOf("inherited")])),
  () => patched(Object.prototype, 0, "inherited", () => { const set = new Set([1, 2]); set.delete(1); return [...set].join(); }),
  () => [...new (class extends Iterator { n = 0; next() { return { done: this.n > 1, value: this.n++ }; } })()],
);
table("species",
  () => { const list = List.from([1, 2]); return [list.map((x) => x * 2).last, list.filter(() => true), list.concat(3), list.toSorted()]; },
  () => [new List(1, 2).splice(1), new List([1], 2).flat(), new Plain(1, 2).slice()],
  () => Object.assign([1], { constructor: { [Symbol.species]: function (length) { this.asked = length; } } }).slice().asked,
  () => Object.assign([1], { constructor: 1 }).slice(),
  () => [Bytes.of(1, 2).map((x) => x + 255), new Bytes([1, 2]).slice(1), new Bytes(1).BYTES_PER_ELEMENT],
);
