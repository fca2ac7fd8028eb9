// The built-ins are left alone until the middle of a loop, by a store that inference cannot rule out.
const put = (object, key, value) => void (object[[key, "other"][Date.now() > 0 ? 0 : 1]] = value);
const iterators = Object.getPrototypeOf([].values());
function count() {
  return [arguments.length, arguments[1], arguments[3], Math.max.apply(null, arguments)].join();
}
function changed() {
  const before = arguments[0];
  Array.prototype.shift.call(arguments);
  return [before, arguments[0], arguments.length, count.apply(null, arguments)].join();
}
const survey = () => [count(1, 2), changed(1, 2, 3), [1, , 3].slice()[1], "a-b".replace(/-/g, "+"), /b/.test("a")].join(" ");

console.log(survey());
for (const item of [1, , 3, 4]) {
  console.log(item);
  if (item === 1) {
    put(Array.prototype, 1, "inherited");
    put(iterators, "return", function () {
      console.log("closed before", this.next().value);
      return {};
    });
  }
  if (item === 3) break;
}
delete iterators.return;
put(Object.prototype, 3, "far");
put(RegExp.prototype, "exec", () => null);
const seen = survey();
delete Array.prototype[1];
delete Object.prototype[3];
console.log(seen);
