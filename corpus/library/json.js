// JSON.stringify and JSON.parse.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const nested = { a: [1, { b: null }, [], {}], skipped: undefined, 1: "one", f() {} };
class Point {
  x = 1;
  #hidden = 2;
  get y() {
    return this.#hidden;
  }
}

table("stringify",
  () => [undefined, () => 0, null, true, -0, 1e21, NaN, -Infinity].map((x) => `${JSON.stringify(x)}`).join(" "),
  () => JSON.stringify('"\\/\b\f\n\r\t\0\x1f\x7fé😀\ud800x\udc00'), () => JSON.stringify([undefined, , () => 0]),
  () => JSON.stringify([nested, nested, new Point(), new Map([[1, 2]]), new Set([1]), Int8Array.of(4), { get g() { return 1; } }]),
  ...[2, "\t", 0, 99, "0123456789abc", true].map((space) => () => JSON.stringify(nested, null, space)),
  () => JSON.stringify({ only: undefined }, null, 2),
  () => JSON.stringify({ k: { toJSON: (key) => key + "!" }, list: [{ toJSON: (key) => typeof key }], n: { toJSON: 1 } }),
  () => JSON.stringify(nested, ["b", "a", 1, "a", null]), () => JSON.stringify(new Point(), ["y"]),
  () => JSON.stringify({ a: 1, b: [2, "x"] }, (_, value) => (typeof value === "number" ? value * 2 : value === "x" ? undefined : value)),
  () => {
    const calls = [];
    JSON.stringify({ a: [1] }, function (key, value) {
      calls.push(`${JSON.stringify(this)}.${key}`);
      return value;
    });
    return calls;
  },
  () => {
    const cycle = { list: [] };
    cycle.list.push(cycle);
    return JSON.stringify(cycle);
  },
);
table("parse",
  () => JSON.parse(' \t\r\n{ "b" : [ 1 , -0, 1.5e+2, 2E-1, true, false, null ] , "1":{}, "c":[ ], "1": 2 } '),
  () => JSON.stringify(JSON.parse('"\\"\\\\\\/\\b\\f\\n\\r\\t\\u00e9\\uD83D\\ude00\\ud800"')),
  () => [JSON.parse(12), JSON.parse(null), JSON.parse(["[1]"]), JSON.parse("1e999"), Object.keys(JSON.parse('{"__proto__":1}'))],
  () => {
    const calls = [];
    const result = JSON.parse('{"a":[1,2],"b":3}', function (key, value) {
      calls.push(`${key}${Array.isArray(this) ? "*" : ""}`);
      return value === 1 || value === 3 ? undefined : value === 2 ? "two" : value;
    });
    return [result, calls];
  },
  () => JSON.parse("1", "no function"), () => JSON.parse(),
);
table("malformed",
  ...["", " ", "01", "1.", ".5", "+1", "-", "1e", "NaN", "tru", "nulll", "[1,]", "[1 2]", "[", '{"a":1,}', "{a:1}", '{"a"}', "'a'", '"a', '"\n"',
    '"\\x41"', '"\\u12"', '"\\u12g4"', '"\\', "1 1", "\u00a01"].map((text) => () => JSON.parse(text)),
);
