// `instanceof` with what is no class, the `length` of a bound function, and fields that replace inherited or earlier keys.
function attempt(body) {
  try {
    return body();
  } catch (error) {
    return error.name;
  }
}

function plain(a, b, c) {}
const arrow = () => 1;
const { method } = { method() {} };
for (const right of [plain, arrow, method, Math.max, parseInt, Map]) {
  console.log(attempt(() => ({}) instanceof right), attempt(() => 1 instanceof right));
}
console.log(attempt(() => [] instanceof arrow), attempt(() => [] instanceof plain));

const twice = plain.bind(null, 1).bind(null, 2);
console.log(plain.bind(null).length, twice.length, twice.name, plain.bind(null, 1, 2, 3, 4).length);
console.log(attempt(() => (twice.length = 5)), Object.keys(twice), twice);
const curry = (f) => (f.length === 0 ? f() : (x) => curry(f.bind(null, x)));
console.log(curry((a, b, c) => a * b + c)(2)(3)(4), Math.max.bind(null, 7)(3), Object.hasOwn(Math.max, "length"));

function makeClass() {
  return class {
    static first = 1;
    static early = this.value();
    static value() {
      return "method";
    }
    static value = "field";
  };
}
class Literal {
  static first = 1;
  static value() {}
  static value = 2;
}
for (const each of [makeClass(), makeClass(), Literal]) console.log(Object.entries(each));

class Coded extends Error {
  code = 1;
  message = "fixed";
}
class Caused extends Coded {
  last = 1;
  cause;
}
console.log(Object.keys(new Coded("given")), Object.keys(new Coded()));
console.log(Object.keys(new Caused("given", { cause: 1 })), Object.keys(new Caused()));
