// Stores into built-ins, by every route that a program has.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const patch = (owner, key, value) => { const old = owner[key]; owner[key] = value; return old; };

table("replaced",
  () => { Date.now = () => 5; performance.now = () => 6; return [Date.now(), performance.now()]; },
  () => { const max = Math.max; Math.max = (a, b) => max(a, b) + 1; return [Math.max(1, 2), Math.min(1, 2)]; },
  () => { const old = patch(JSON, "stringify", () => "mine"); return [JSON.stringify(1), old([1])]; },
  () => { Object.assign(Number, { isInteger: () => "yes" }); return [Number.isInteger(0.5), Number("7")]; },
  () => { [String.fromCharCode] = [() => "?"]; return String.fromCharCode(65); },
  () => { [].constructor.isArray = () => 1; return [Array.isArray(0), [[1], [2]].flat()]; },
  () => { const keys = Object.keys; Object.keys = () => []; return [Object.keys({ a: 1 }), keys(Object), JSON.parse('{"a":1}')]; },
  () => { Math.floor = 2; return Math.floor + 1; }, () => Math.floor(1.5),
  () => { let turns = 0; for (let i = 0; i < 4; i++) { turns += Math.abs(-1); if (i === 1) Math.abs = () => 10; } return turns; });

table("added",
  () => { Math.clamp = (x) => Math.min(x, 1); Math.TAU ??= 2 * Math.PI; return [Math.clamp(3), Math.TAU, "clamp" in Math]; },
  () => { Math[0] = "zero"; Error[1] = "one"; return [Math[0], TypeError[1]]; },
  () => { Error.count = 1; TypeError.count++; return [Error.count, TypeError.count, RangeError.count]; },
  () => { Map.of = 1; return [Map, Object.keys(Map), delete Map.of, Map.of]; },
  () => { parseInt.calls = 2; Math.sqrt.note = "n"; return [parseInt.calls, Math.sqrt]; },
  () => { process.mine = 1; return process.mine; });

table("read-only",
  () => (Math.PI = 3), () => (Number.EPSILON = 1), () => (Int8Array.BYTES_PER_ELEMENT = 2), () => (Array.name = "x"),
  () => (process.stdout = null), () => [Math.PI, Number.EPSILON], () => (Object.freeze(JSON).parse = null));

const { log } = console;
const lines = [];
for (const method of ["log", "warn"]) console[method] = (...values) => lines.push([method, ...values]);
console.log(1, 2);
console.assert(false, "it is %s", "false");
console.assert(false, 3);
console.info("info keeps its own way");
println("through console.log");
console.log = log;
console.log(lines);

process.exit = (status) => console.log("not ending with", status);
process.exit(3);
process.argv = null;
console.log(process.argv);
