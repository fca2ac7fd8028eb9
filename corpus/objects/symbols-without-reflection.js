// Symbols in a program that does not reflect.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const s = Symbol("s");
class Pair {
  [Symbol.iterator]() {
    let n = 0;
    return { next: () => ({ done: n > 1, value: n++ }), return: () => (console.log("closed"), {}) };
  }
}
const overridden = Object.assign([1, 2], { [Symbol.iterator]: () => "ab"[Symbol.iterator]() });

table("iteration",
  () => [[...new Pair()], Array.from(new Pair(), (n) => n + 1), new Set(new Pair()), new Int8Array(new Pair())],
  () => { const [first] = new Pair(); return first; },
  () => [[...overridden], Array.from(overridden), new Uint8Array(overridden), Array.from([3]), Array.from({ length: 1 })],
  () => [...new Map([[1, 2]]), ..."ab", ...[5].entries(), ...Int8Array.of(6)],
  () => [...{}],
  () => [...{ [Symbol.iterator]: () => 1 }],
);
table("keys",
  () => [{ ...{ [s]: 1, a: 2 } }, Object.assign({}, { [s]: 1 }, "x", null), { ...Math }, { ...new Error("e") }],
  () => [Object.groupBy([1], () => s), { [s]: 1 }.hasOwnProperty(s), String(s), new WeakSet([s]).has(s)],
  () => [[1].concat([2, , 3], { length: 1, 0: 4, [Symbol.isConcatSpreadable]: true }), "a,b".split(","), "aa".replaceAll("a", "b")],
);
