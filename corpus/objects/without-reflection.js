// What a program can do to objects while the library still takes all its shortcuts.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const attempt = (array, change) => { try { change(array); } catch (error) { return [error.name, array]; } return array; };
const changes = [(a) => a.push(4), (a) => a.pop(), (a) => a.shift(), (a) => a.unshift(0), (a) => a.splice(0, 1), (a) => a.reverse(), (a) => (a.length = 1)];
const key = {};

table("closed", ...changes.map((change) => () => attempt(Object.preventExtensions([1, , 3]), change)));
table("sealed", ...changes.map((change) => () => attempt(Object.seal([1, 2, 3]), change)));
table("others",
  () => [Object.isSealed(Object.seal({ a: 1 })), Object.isFrozen(Object.seal({ a: 1 })), Object.isExtensible(1)],
  () => JSON.parse('{"a":1,"b":2}', function (name, value) { if (name === "a") Object.seal(this); return name ? undefined : value; }),
  () => [new WeakMap([[key, 1]]).get(key), new WeakSet([key]).has(key), new WeakRef(key).deref()],
  () => [`${Math}`, `${new Map()}`, `${[].keys()}`, `${{}}`, {}.toString.call(1), {}.toString.call(new Error())],
  () => [{ a: 1 }.propertyIsEnumerable("a"), Object.keys(Math), { ...Math }, Math.max.bind(0, 1).length, Math.max.bind(0, 1)(2)],
  () => Object.assign(new (class Box { set a(value) { this.b = value; } })(), JSON.parse('{"a":1}')),
  () => structuredClone(JSON.parse('{"a":{"b":[1]},"c":2}')),
  () => [new AggregateError("ab").errors, Array.of(1), Array.from("ab"), [1, 2].splice()],
);
