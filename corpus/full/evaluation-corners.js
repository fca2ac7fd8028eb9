// Corners of evaluation order, scoping and construction.
function show(name, body) {
  const log = [];
  const note = (label, value) => (log.push(label), value);
  let result;
  try {
    result = body(note);
  } catch (error) {
    result = `throws ${error.name}`;
  }
  console.log(name, log.join(" "), result);
}
const key = (note) => ({ toString: () => note("key", "a") });

show("store", (note) => (({})[key(note)] = note("value", 1)));
show("compound", (note) => (({ a: 1 })[key(note)] += note("value", 1)));
show("update", (note) => ({ a: 1 })[key(note)]++);
show("logical", (note) => (({ a: 1 })[key(note)] &&= note("value", 2)));
show("store to null", (note) => (note("base", null)[key(note)] = note("value", 1)));
show("compound on null", (note) => (note("base", null)[key(note)] += note("value", 1)));
show("delete on null", (note) => delete note("base", null)[key(note)]);
show("in a primitive", (note) => key(note) in 1);
show("literal", (note) => ({ [key(note)]: note("value", 1) }));
show("call of nothing", (note) => ({}).missing(note("argument")));
show("new of nothing", (note) => new (note("class", 1))(note("argument")));
show("pattern", (note) => ({ [key(note)]: note("target", {}).x = note("default", 1) } = { b: 1 }));
show("pattern of null", (note) => ({ [key(note)]: note("target", {}).x } = null));
show("rest", (note) => {
  const { [key(note)]: first, ...others } = { a: 1, b: 2 };
  return [first, others];
});
show("growing source", (note) => {
  const source = [undefined];
  const [a = source.push(7), b, c = source.push(8), d] = source;
  return [a, b, c, d];
});
show("computed names", () => {
  const o = { ["f" + 1]: () => 0, ["m" + 1]() {}, ["C" + 1]: class {}, ["g" + 1]: function own() {} };
  return Object.values(o).map((each) => each.name);
});
show("optional receiver", () => {
  const o = { n: 1, m() { return this?.n; } };
  return [o?.m(), o.m?.(), (0, o.m)(), o.x?.y.z(), o.x?.()];
});
show("optional in parentheses", () => (({}).x?.y).z);

show("closure in the head", () => {
  const seen = [];
  for (let i = 0, first = () => i; i < 2; i++, seen.push(() => i)) seen.push(first);
  return seen.map((read) => read());
});
show("subject sees its own name", () => {
  for (const x of [x]);
});
show("later parameter", () => ((a = b, b = 1) => a)());
show("own name", () => (function f() { f = 1; })());
show("case before its let", () => {
  switch (1) {
    case 0: let x = 1;
    case 1: return x;
  }
});
show("default in the middle", (note) => {
  switch (9) {
    case note("one", 1): note("first");
    default: note("default");
    case note("two", 2): note("second");
  }
});
show("two labels", (note) => {
  a: b: for (const i of [0, 1]) for (;;) try { if (i) break b; continue a; } finally { note(i); }
});
show("deleted during for...in", (note) => {
  const o = { a: 1, b: 2, c: 3 };
  for (const name in o) delete o[note(name, "b")], (o.d = 4);
});

class Passing { constructor(result) { return result; } }
show("result of a base", () => [new Passing(1), new Passing([1])]);
show("primitive from a subclass", () => new (class extends Passing { constructor() { super(); return 1; } })());
show("no super", () => new (class extends Passing { constructor() {} })());
show("super twice", (note) => new (class extends Passing { x = note("field"); constructor() { super(); super(note("again")); } })());
show("fields before parameters", (note) => new (class A { x = note("field", 1); constructor(y = note("default")) {} })());
show("private names of each evaluation", () => {
  const make = () => class { #x = 1; static has(o) { return #x in o; } };
  const [A, B] = [make(), make()];
  return [A.has(new A()), A.has(new B())];
});
show("static order", (note) => class A { static x = note("x", A.m()); static { note("block"); } static m() { note("m"); } });
show("extends itself", () => class A extends A {});
