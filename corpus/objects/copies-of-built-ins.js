// A copy looks only at what is enumerable, so it needs none of the hidden members of a built-in.
const mark = Symbol("mark");
const builtIns = [Object.prototype, Function.prototype, Array.prototype, String.prototype, Error.prototype, RegExp, Symbol];
for (const source of builtIns) {
  const { length, ...rest } = source;
  console.log(Object.assign({}, source), { ...source }, rest, Object.entries(source), Object.values(source));
}

Array.prototype[mark] = 1;
Array.prototype.extra = 2;
console.log(JSON.stringify(Object.entries(Array.prototype)), { ...Array.prototype }[mark]);

// A getter may show a later property, of an error or a function too.
for (const source of [{}, new Error("e"), function () {}]) {
  const show = () => (Object.defineProperty(source, "late", { enumerable: true }), "early");
  Object.defineProperty(source, "early", { get: show, enumerable: true });
  Object.defineProperty(source, "late", { value: "late", configurable: true });
  console.log(Object.values(source).join());
}
