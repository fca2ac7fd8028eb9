// Who can see an instance before its fields are stored, and classes that are evaluated more than once.
function show(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, error.name);
  }
}

class Peeks { constructor() { this.first = 1; console.log(Object.keys(this), this.peek()); } peek() {} }
class Peeked extends Peeks { own = 2; blank; peek() { return [this.own, "own" in this]; } }
show("peek", () => new Peeked());
class Order { a; b; c; constructor(flag) { this.c = 1; if (flag) this.a = this.b; else this.a = 2; this.b = 3; } }
show("order", () => [new Order(true), new Order(false)]);
class Arms { v; constructor(flag) { if (flag) { this.v = 1; this.w = 1; } else { this.v = 2; this.w = 2; } this.z = this.w; } }
show("arms", () => [new Arms(true), new Arms(false)]);
class Sometimes { constructor(flag) { if (flag) this.a = 1; this.b = 2; this.a = 3; } add() { this.late = 1; return this; } }
show("sometimes", () => [new Sometimes(true), new Sometimes(false).add()]);
class Stores { constructor() { this.x = 1; this.y = 2; } }
class Intercepts extends Stores { set x(value) { console.log("set", value, Object.keys(this)); } }
show("setter", () => [new Stores(), new Intercepts()]);

class Swaps { constructor(other) { return other; } }
class Stamps extends Swaps { #mark = 1; plain; static has(o) { return #mark in o; } }
const stamped = {};
show("stamp", () => [new Stamps(stamped) === stamped, Stamps.has(stamped), stamped, new Stamps(3)]);
show("stamp twice", () => new Stamps(stamped));

class Calls { constructor() { this.hook(); } }
class Hides extends Calls { hook() { return this.#secret(); } #secret() {} }
show("private method too early", () => new Hides());

let made = 0;
class Counts { constructor(n) { this.n = n; made++; } }
class Twice extends Counts {
  f = made;
  constructor(how) {
    const later = () => super(2);
    if (how === "arrow") later();
    if (how === "twice") { super(1); try { later(); } catch (error) { this.caught = error.name; } }
    if (how === "primitive") return 1;
    if (how === "object") return [how];
  }
}
for (const how of ["arrow", "twice", "never", "primitive", "object"]) show(how, () => new Twice(how));

const mixin = (Base, tag) => class extends Base {
  tag = tag;
  describe() { return `${tag}(${super.describe?.() ?? ""})`; }
  static kind() { return tag + (super.kind?.() ?? ""); }
};
const Mixed = mixin(mixin(Order, "inner"), "outer");
show("mixin", () => [Object.entries(new Mixed(true)), new Mixed().describe(), Mixed.kind(), new Mixed() instanceof Order]);
show("no class", () => mixin(5));

function box(start) {
  class Box {
    static count = 0;
    static #zero = new Box();
    #value = start;
    constructor() { Box.count++; this.made = new.target.name; }
    static read(box) { return box.#value; }
    static owns(box) { return #value in box; }
    static zero() { return this.#zero; }
    twin() { return new Twin(); }
  }
  class Twin extends Box {}
  return Box;
}
const [One, Two] = [box(1), box(2)];
show("evaluations", () => [One.read(new One().twin()), Two.read(Two.zero()), One.owns(new Two()), One.count, new One() instanceof Two]);
show("other evaluation", () => One.read(new Two()));
show("new.target", () => new One().twin());

class Statics { static a = 1; static b = Object.keys(this).join(); static { this.c = () => Statics.d; } static d = 4; }
show("statics", () => [Statics.b, Statics.c(), Object.keys(Statics)]);
show("own parent", () => { class Loop extends Loop {} });
show("call", () => Statics());
show("new arrow", () => new (() => {})());
class Failure extends RangeError { code = 7; constructor(text) { super(text); this.name = "Failure"; } }
show("error", () => [`${new Failure("x")}`, Object.keys(new Failure("x")), new Failure().message]);
class Defaults extends Map { hits = 0; get(key) { this.hits++; return super.get(key) ?? 0; } }
show("map", () => { const map = new Defaults([[1, 2]]); return [map.get(1), map.get(2), map.hits, map.size]; });
