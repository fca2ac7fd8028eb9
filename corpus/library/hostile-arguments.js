// Arguments whose conversion changes the array, lengths that no array can have, and conversions that go in circles.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

/** Calls a method of a fresh array. Converting the argument that `index` makes gives the array a new length. */
const resized = (call) => () => [0, 1, 6].map((length) => {
  const array = [1, [2], 3, 4];
  const index = (value) => ({ valueOf() { array.length = length; if (length > 4) array[5] = 9; return value; } });
  return JSON.stringify([call(array, index), Object.entries(array), array.length]);
});

table("resized",
  resized((a, at) => a.splice(at(1))), resized((a, at) => a.splice(1, at(2))), resized((a, at) => a.splice(at(1), 1, "x")),
  resized((a, at) => a.splice(at(0), 1, "x", "y", "z")), resized((a, at) => a.toSpliced(at(1), 1, "x")),
  resized((a, at) => a.slice(at(1))), resized((a, at) => a.fill(0, at(2))), resized((a, at) => a.copyWithin(at(0), 2)),
  resized((a, at) => a.flat(at(1))), resized((a, at) => a.with(at(2), 0)), resized((a, at) => a.at(at(-1))),
  resized((a, at) => [a.includes(undefined, at(0)), a.indexOf(9, at(0)), a.lastIndexOf(4, at(9))]),
  resized((a, at) => a.join({ toString: at("-").valueOf })), resized((a, at) => ((a[1] = at(2)), [...new Int8Array(a)])));

const long = (length) => ({ length, 0: "a" });
table("long",
  () => [].toReversed.call(long(2 ** 32)), () => [].toSorted.call(long(2 ** 32)), () => [].toSpliced.call(long(2 ** 32), 0, 0),
  () => [].toSpliced.call(long(2 ** 53), 0, 0, 1), () => [].toSpliced.call(long(2 ** 40), 1), () => [].slice.call(long(2 ** 32)),
  () => [].slice.call(long(2 ** 40), -1), () => [].splice.call(long(2 ** 32), 0), () => [].splice.call(long(2 ** 53), 0, 0, 1),
  () => [].map.call(long(2 ** 32), String), () => [].push.call(long(2 ** 53), 1), () => [].push.call(long(2 ** 32), 1),
  () => [].unshift.call(long(2 ** 53), 1), () => [].join.call(long(2 ** 32)), () => Math.max.apply(null, long(2 ** 32)));

table("circular",
  () => { const a = [1]; a.push(a, [a, 2]); return [a.join("-"), `${a}`]; },
  () => { const a = [1, { toString: () => `<${a}>` }]; return a + ""; },
  () => { const like = { length: 2, 0: "x", get 1() { return [].join.call(like); } }; return [].join.call(like); },
  () => { const shared = [1]; return [shared, shared].join(); },
  () => { let fails = true; const a = [{ toString() { if (fails) throw 0; return "ok"; } }]; try { a.join(); } catch { fails = false; } return a.join(); },
  () => { const a = [{ toString: () => "x" }, [1]], texts = ["", "", ""]; parallel(3, (i) => { texts[i] = a.join(); }); return texts; });

console.log("\ud83d%s|%s\ude00|%s%c%s|%s%%", "\ude00", "\ud83d", "\ud83d", "", "\ude00", "\ud83d");
console.log([8, -27, 3375, 1e15, 0.125, 2 ** -1074, 2 ** 1023, 208063 ** 3, -0, -Infinity, NaN].map(Math.cbrt));
