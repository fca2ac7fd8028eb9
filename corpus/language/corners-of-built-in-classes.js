async function* pages() {}
const kinds = [function* () {}, async () => {}, pages];
console.log(kinds.map((each) => each.constructor.length));
pages.prototype.return.call(pages.prototype).catch((error) => console.log("rejected", error.name));
const noisy = new Proxy(function () {}, { get: () => void console.log("asked for the prototype") });
for (const [kind, values] of [[Promise, [1]], [DataView, [new ArrayBuffer(1), 2]]]) {
  try {
    Reflect.construct(kind, values, noisy);
  } catch (error) {
    console.log(error.name);
  }
}
