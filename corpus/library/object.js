// Object, and the syntax that lists properties.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const mixed = () => ({ b: 1, 2: "two", a: undefined, 1: "one", "-1": 0, "01": 0 });
const subjects = [mixed(), [7, , 9], "hi", 5, Int8Array.of(3), new Map([[1, 2]]), new Error("hidden"), null];
const each = (method) => subjects.map((subject) => () => method(subject));
const deleting = () => ({ get a() { delete this.b; return 1; }, b: 2, c: 3 });

table("Object",
  () => [Object(), Object(null), new Object(), Object([1]), new Object({ a: 1 }), {}.constructor === Object],
  () => new (class Plain extends ({}.constructor) { x = 1; })({ ignored: 1 }),
  () => [Object.is(NaN, NaN), Object.is(0, -0), Object.is("a", "a"), Object.is({}, {}), Object.is()],
);
table("keys", ...each(Object.keys));
table("values", ...each(Object.values), () => Object.values(deleting()));
table("entries", ...each(Object.entries), () => Object.entries(deleting()));
table("spread", ...each((subject) => ({ first: 0, ...subject })), () => ({ ...deleting() }));
table("rest", ...each(({ 1: _, b, ...rest }) => rest));
table("for-in", ...each((subject) => {
  const keys = [];
  for (const key in subject) keys.push(key);
  return keys;
}));
table("assign",
  ...each((subject) => Object.assign({ a: 0 }, subject)), () => Object.assign([1, 2], [3], undefined, { 2: 4 }),
  () => Object.assign({ set x(value) { this.seen = value; } }, { x: 1 }).seen,
  () => Object.assign(null), () => Object.assign(Object.freeze({}), { a: 1 }),
);
table("hasOwn",
  ...each((subject) => [0, "1", "a", "length", "toString", "message", "-0"].filter((key) => Object.hasOwn(subject, key))),
  () => [mixed().hasOwnProperty("a"), [].hasOwnProperty(0), "a".hasOwnProperty(0), {}.hasOwnProperty.call(mixed(), 2)],
);
table("fromEntries",
  () => Object.fromEntries([["a", 1], [2, 2], ["a", 3], [], { 0: null, 1: 0 }]), () => Object.fromEntries(new Map([[true, 1]])),
  () => Object.fromEntries(["ab"]), () => Object.fromEntries({}), () => Object.fromEntries(),
);
table("groupBy",
  () => Object.groupBy([1, 2, 3, 4], (x, i) => (i === 3 ? "toString" : x % 2)), () => Object.groupBy("aba", (c) => c),
  () => Object.groupBy([]),
);
table("create", () => {
  const bare = Object.create(null);
  bare.key = 1;
  return [bare, "toString" in bare, bare.constructor, bare instanceof Object];
});
table("freeze",
  () => [Object.freeze(1), Object.isFrozen("a"), Object.isFrozen({}), Object.isFrozen(Object.freeze([1]))],
  () => (Object.freeze({ a: 1 }).a = 2), () => (Object.freeze({}).a = 2), () => delete Object.freeze({ a: 1 }).a,
  () => Object.freeze({ inner: [] }).inner.push(1), () => Object.freeze(new Map()).set(1, 2), () => Object.freeze(new Int8Array(1)),
);
table("toString",
  () => [...subjects, undefined, true, () => 0, new Set(), JSON, [].keys()].map((x) => ({}).toString.call(x)).join(""),
  () => [`${{}}`, new Map() + "", { a: 1 }.valueOf()], () => ({}).valueOf.call(null),
);
