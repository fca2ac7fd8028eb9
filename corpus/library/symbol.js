// Symbols, and the well-known ones as hooks.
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
const hinted = { [Symbol.toPrimitive]: (hint) => hint };
const tagOf = (value) => Object.prototype.toString.call(value);

table("Symbol",
  () => [typeof s, s.description, Symbol().description, Symbol(null).description, String(s), s.toString()],
  () => [s === Symbol("s"), Symbol.for("k") === Symbol.for("k"), Symbol.keyFor(Symbol.for("")), Symbol.keyFor(s)],
  () => [Symbol.keyFor(Symbol.iterator), Symbol.iterator.description, Object(s) == s, s == "Symbol(s)", !s],
  () => new Symbol(),
  () => Symbol(s),
  () => Symbol.keyFor("s"),
  () => `${s}`,
  () => s + "",
  () => +s,
  () => s < s,
  () => [s].join(),
  () => { s.x = 1; },
  () => [new Map([[s, 1]]).get(s), new Set([s, s, Symbol("s")]).size],
);
table("keys",
  () => Reflect.ownKeys({ [s]: 1, b: 2, 1: 3 }),
  () => [Object.keys({ [s]: 1 }), JSON.stringify({ [s]: 1, a: s, b: [s] }), { ...{ [s]: 1 } }, Object.assign({}, { [s]: 2 })],
  () => { const { [s]: taken, ...rest } = { [s]: 1, [Symbol.for("kept")]: 2 }; return [taken, rest]; },
  () => [{ [s]() {} }[s].name, { [Symbol()]: () => {} }, Object.getOwnPropertyDescriptor({ get [s]() {} }, s).get.name],
  () => [Object.fromEntries([[s, 1]]), Object.hasOwn({ [s]: 1 }, { [Symbol.toPrimitive]: () => s })],
);
table("hooks",
  () => [`${hinted}`, hinted + "", hinted == "default", +hinted, { string: 1 }[hinted]],
  () => ({ [Symbol.toPrimitive]: () => ({}) }) + 1,
  () => [2 instanceof { [Symbol.hasInstance]: (n) => n % 2 === 0 }, [] instanceof Array.bind()],
  () => ({}) instanceof {},
  () => [{ [Symbol.toStringTag]: "T" }, Math, JSON, new Map(), [].keys(), s, new Int8Array(), globalThis].map(tagOf),
  () => [1].concat({ length: 2, 1: "b", [Symbol.isConcatSpreadable]: true }, Object.assign([2], { [Symbol.isConcatSpreadable]: false })),
  () => ["a".split({ [Symbol.split]: (...all) => all }, 3), "a".replace({ [Symbol.replace]: (...all) => all }, "b")],
  () => "a".startsWith({ [Symbol.match]: true }),
);
