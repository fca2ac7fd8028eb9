// Plain functions as constructors, `arguments`, computed members and `super`.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

function Shape(name) { this.name = name; }
Shape.prototype.describe = function () { return `a ${this.name}`; };
function Square() { Shape.call(this, "square"); }
Square.prototype = Object.create(Shape.prototype);
class Tile extends Square { describe() { return `${super.describe()} tile`; } }
const order = [];
const noted = (key) => (order.push(key), key);

table("new",
  () => [new Tile().describe(), new Square() instanceof Shape, new Square().constructor.name],
  () => [new (function () { return [1]; })(), new (function () { this.a = new.target.length; return 1; })().a],
  () => { function F() {} const early = new F(); F.prototype = null; return [Object.getPrototypeOf(new F()) === Object.prototype, early.constructor === F]; },
  () => { const Bound = Shape.bind(null, "bound"); return [new Bound(), new Shape() instanceof Bound]; },
  () => new (() => {})(),
  () => new ({ method() {} }).method(),
  () => new (class extends null {})(),
  () => { class A extends Shape {} Object.setPrototypeOf(A, Array); return Array.isArray(new A(1)); },
);
table("arguments",
  () => (function (a) { a = 2; arguments[1] = 3; return [arguments.length, ...arguments, (() => arguments[0])()]; })(1),
  () => (function () { return [Reflect.ownKeys(arguments), `${arguments}`, Array.prototype.slice.call(arguments, 1)]; })(1, 2),
  () => (function () { return arguments.callee; })(),
  () => Shape.caller,
);
table("computed",
  () => {
    class A { [noted("a")] = noted("value"); static [noted("b")] = () => {}; get [noted("c")]() { return 1; } [noted(4)]() {} }
    return [new A(), new A().c, A.b.name, Object.getOwnPropertyNames(A.prototype), order];
  },
  () => class { static ["prototype"]() {} },
  () => ({ ...{ a: 1 }, get ["a"]() { return 2; }, set a(_) {} }),
);
table("super",
  () => ({ __proto__: { f() { return this.x; } }, x: 1, f() { return super.f() + 1; } }).f(),
  () => ({ __proto__: { n: 1 }, f() { super.n += 2; super["m"] = 4; return [this.n, this.m, super.n]; } }).f(),
  () => ({ __proto__: { set s(value) { this.got = value; } }, f() { [super.s] = [5]; return this.got; } }).f(),
  () => ({ __proto__: null, f() { return super.x; } }).f(),
  () => ({ f() { delete super.x; } }).f(),
);
