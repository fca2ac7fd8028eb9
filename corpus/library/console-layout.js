// How console.log lays values out.
const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));

console.log();
console.log("text", -0, 1e21, null, undefined, true);
console.log(1, 2, 3, 4, 5, 6, 7);
console.log(["text", -0, "it's", `"it's"`, "`\"'", "a\nb\t\\\x01\x7f", "\ud800"]);
console.log([], {}, [[]], [{}], [, ,], [1, , , 4, ,], new Array(200));
console.log({ a: 1, "b-c": 2, 3: 3, $d: 4, _e: 5, "": 6, é: 7 });
console.log({ a: { b: { c: { d: 1 }, e: [1], f: {}, g: new Map([[1, 2]]) } } }, [[[[1]]]]);
console.log(Object.assign([1], { extra: true }), Object.create(null), Object.assign(Object.create(null), { a: 1 }));
console.log({ get a() { return 1; }, set b(_) {}, get c() { return 1; }, set c(_) {} });

console.log(range(6), range(7));
console.log(range(30, (i) => i * i * i));
console.log(range(101));
console.log(range(120, (i) => i / 4));
console.log(range(12, (i) => "word".repeat(1 + (i % 3))));
console.log(range(8, (i) => (i % 2 ? i : "x")));
console.log(range(8, (i) => [i, i]));
console.log(range(3, (i) => ({ id: i, name: "a rather long name", tags: ["x", "y"] })));
console.log(range(8, () => "日本語"));
for (const width of [58, 59, 60, 61, 62, 63, 64, 65]) console.log({ key: "x".repeat(width), n: 1 });
console.log({ text: "a first line that is long enough to be broken\nand a second line that follows it at once" });

class Point {
  x = 1;
  #hidden = 2;
  get y() {
    return this.#hidden;
  }
}
class Empty extends Point {
  static count = 0;
}
function named() {}
console.log(new Point(), new (class {})(), [[[new Point()]]], Point, Empty, class {});
console.log(named, () => 0, [function () {}], { method() {} }, Object.assign(function tagged() {}, { a: 1 }));
console.log(Math.max, parseInt, Map, Number);

console.log(new Map(), new Set(), new Map([["a", { b: [1] }], [{}, new Set([1, "x"])]]));
console.log(new Set(range(30)));
console.log(new Map(range(9, (i) => [`key${i}`, i])));
console.log(new Uint8Array(0), Float64Array.of(-0, 1.5), new Int32Array(20), { inner: new Uint8Array(101) });

const cycle = { name: "outer", list: [] };
cycle.list.push(cycle, cycle.list);
const twice = [1];
console.log(cycle, [twice, twice]);

console.log("%s|%s|%s|%s|%s", "a", -0, null, [1, [2]], { a: { b: 1 } });
console.log("%s|%s", new Float64Array([1.5, -0]), new Uint8Array(0));
console.log("%d|%d|%d|%i|%i|%f|%f", 1.5, "2", "x", 2.9, "7px", "1.5x", true);
console.log("%o|%O|%j|%c|", "a", { a: 1 }, { a: [1] }, "color: red");
console.log("100%% %s %x %", "sure", "extra", { a: "b" });
console.log("100%%");
console.log("%s %s", "one");
console.log(1, "%s", 2);
