// A built-in method whose name only the run computes.
const spell = (...parts) => parts.join("");
console.log([1, 2][["rev", "erse"].join("")]());
console.log("abc"[spell("toUpp", "erCase")]()[spell("spl", "it")]("")[spell("toRev", "ersed")]());
console.log((1.25)[spell("toFi", "xed")](1), new Map([[1, 2]])[spell("g", "et")](1));
console.log(new Uint8Array([3, 1, 2])[spell("so", "rt")]()[0]);

function lookUp(object, name) {
  return object[name];
}
const set = new Set([1]);
const method = lookUp(set, spell("h", "as"));
console.log(typeof method, method.call(set, 1));

class Counts extends Map {}
console.log(new Counts()[spell("s", "et")]("a", 1).size);

const handlers = [() => "first", () => "second"];
for (const index of [1, 0]) console.log(handlers[index]());

console.log(new Map()[spell("del", "ete")]);
