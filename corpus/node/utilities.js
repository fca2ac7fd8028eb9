import assert from "node:assert/strict";
import {
  format,
  inspect,
  isDeepStrictEqual,
  parseArgs,
  promisify,
  stripVTControlCharacters,
  styleText,
} from "node:util";

const options = {
  name: { type: "string", short: "n" },
  all: { type: "boolean", short: "a" },
  tag: { type: "string", multiple: true, default: [] },
};
for (const args of [["-an", "x", "--tag=1", "--tag", "2", "p", "--", "-a"], ["--what"], ["--name"], ["--all=1"]]) {
  try {
    console.log(parseArgs({ args, options, allowPositionals: true }));
  } catch (error) {
    console.log(error.code);
  }
}
class Point {
  x = 1;
  [inspect.custom]() {
    return "<point>";
  }
}
const cyclic = { deep: { a: { b: { c: [1] } } }, map: new Map([[{}, new Set("ab")]]), point: new Point() };
cyclic.self = cyclic;
console.log(inspect(cyclic), inspect(cyclic.deep, { depth: null, compact: false }), inspect("a'b", { colors: true }));
console.log(inspect({ b: 1, a: Array(120).fill(7) }, { sorted: true, maxArrayLength: 3, breakLength: 20 }));
console.log(format("%s %d %i %j %O %% %c|", "a", "4", 4.5, { a: 1 }, [1], "css", "more"), cyclic.point);
console.log(isDeepStrictEqual([new Set([{ a: NaN }])], [new Set([{ a: NaN }])]), isDeepStrictEqual([0], [-0]));
console.log(
  stripVTControlCharacters("\x1b[1;31mred\x1b[0m"),
  JSON.stringify(styleText(["bold", "red"], "x", { validateStream: false })),
);
console.log(await promisify((a, done) => done(null, a + 1))(1));
for (const check of [
  () => assert.equal(1, "1"),
  () => assert.deepEqual({ a: [1] }, { a: [1] }),
  () => assert.throws(() => {}),
  () => assert(0, "mine"),
]) {
  try {
    console.log(check());
  } catch (error) {
    console.log(error.name, error.code, error.operator, error.actual, error.expected);
  }
}
for (const pair of [
  [1, 2],
  ["a", "b"],
  [
    { a: 1, b: [1, 2] },
    { b: [1, 2, 3], a: 2 },
  ],
  [[], { a: 1 }],
]) {
  try {
    assert.deepEqual(...pair);
  } catch (error) {
    console.log(error.message);
  }
}
console.group("group");
console.table([{ a: 1, b: "x" }, { a: 22 }]);
console.count();
console.dir({ a: { b: 1 } }, { depth: 0 });
console.groupEnd();
