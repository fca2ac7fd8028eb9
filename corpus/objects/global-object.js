// Globals that come, change and go through `globalThis`.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

table("globalThis",
  () => [globalThis.Math === Math, globalThis.globalThis === globalThis, "Array" in globalThis, typeof added],
  () => added,
  () => { added = 1; },
  () => { globalThis.added = 1; added++; return [added, typeof added]; },
  () => [delete globalThis.added, typeof added],
  () => { const original = isNaN; isNaN = () => "replaced"; const result = isNaN(1); globalThis.isNaN = original; return [result, isNaN(1)]; },
  () => { undefined = 1; },
  () => Object.getOwnPropertyDescriptor(globalThis, "NaN"),
);
