// Generators and async functions in the object model.
const parent = Object.getPrototypeOf;
function* first() {
  yield arguments.length;
}
async function* second() {}
const Generator = parent(first);
console.log(first() instanceof first, parent(first()) === first.prototype, parent(first.prototype) === Generator.prototype);
console.log(Generator.prototype.constructor === Generator, Generator.constructor.name, parent(Generator) === Function.prototype);
console.log(Object.getOwnPropertyNames(first), Object.getOwnPropertyNames(first.prototype), Object.getOwnPropertyNames(async () => {}));
console.log(first() instanceof Iterator, second() instanceof second, second(), parent(async () => {}).constructor.name);

first.prototype.extra = "inherited";
console.log(first().extra, [...first(1, 2)]);
const { next } = Generator.prototype;
Generator.prototype.next = function (value) {
  console.log("patched");
  return next.call(this, value);
};
for (const value of first()) console.log(value);
first.prototype = null;
console.log(parent(first()) === Generator.prototype);

class Base {
  greet() {
    return "base";
  }
}
class Derived extends Base {
  #secret = 1;
  *[Symbol.iterator]() {
    yield super.greet();
    yield this.#secret;
  }
  async later() {
    await null;
    return super.greet();
  }
}
console.log([...new Derived()], await new Derived().later());
