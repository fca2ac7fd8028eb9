// How console.log shows the rest of the object model.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

function Old() { this.a = 1; }
class Tagged {}
Tagged.prototype[Symbol.toStringTag] = "Tag";
class List extends Array {}
const deep = (value) => [[[value]]];
const { proxy: revoked, revoke } = Proxy.revocable({}, {});
revoke();

table("symbols",
  () => Symbol("a"),
  () => [Symbol(), Symbol.iterator, new Map([[Symbol("k"), Symbol("v")]])],
  () => ({ [Symbol("it's\n")]: 1, b: 2 }),
  () => Object.assign([1], { [Symbol("s")]: 2 }),
);
table("classes",
  () => [new Old(), Object.create(Old.prototype), Old.prototype, Object.create({ inherited: 1 }), Old],
  () => [new Tagged(), { [Symbol.toStringTag]: "own" }, Math, JSON, Reflect],
  () => [List.of(1, 2), new List(), new (class Bytes extends Uint8Array {})(2), new (class Bag extends Set {})([1])],
  () => [Object.setPrototypeOf([1], null), Object.setPrototypeOf({ a: 1 }, null)],
  () => [class extends Old {}, class extends null {}, Symbol, Proxy, Old.bind()],
  () => [deep(new Tagged()), deep(List.of(1)), deep(new Old())].flat(0).map((value) => [value][0][0]),
);
table("wrappers",
  () => [new Number(-0), new String("it's"), new Boolean(true), Object(Symbol("s"))],
  () => [Object.assign(new String("ab"), { c: 1 }), new (class Meters extends Number {})(3)],
);
table("others",
  () => (function () { return arguments; })(1, "b"),
  () => [new WeakMap(), new WeakSet(), new WeakRef(Old), deep(new WeakSet())],
  () => [new Proxy({ a: 1 }, { get: () => 2 }), new Proxy([1], {}), new Proxy(Old, {}), revoked],
  () => Object.defineProperties({}, { hidden: { value: 1 }, half: { set() {}, enumerable: true }, none: { get: undefined, enumerable: true } }),
  () => Object.assign([], { 3: 1, 4000000000: 2 }),
  () => [0, 2, 3].map((index) => Object.defineProperty([1, , 3, 4], index, { enumerable: false })),
);
console.log("%s %d %i %f %j %o", Symbol("s"), Symbol(), Symbol(), Symbol(), Symbol(), Symbol("o"));
