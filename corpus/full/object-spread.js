// Copies whose keys the compiler can prove, next to those where it cannot.

function step(state, turn) {
  if (turn % 3 === 0) return { ...state, x: state.x + 1 };
  if (turn % 3 === 1) return { ...state, note: `turn ${turn}`, y: state.y / 2 };
  return { ...state, ...{ y: turn, seen: true }, last: turn };
}
let state = { x: 0, y: 1 };
for (let turn = 0; turn < 7; turn++) console.log((state = step(state, turn)));

// The source is read before the values that follow it, and the copy is its own object.
const origin = { a: 1, b: 2 };
const moved = { ...origin, c: origin.a++, a: "one", c: origin.a };
moved.b = [];
console.log(origin, moved, moved === origin);

const copyOf = (source) => ({ ...source, end: 0 });
class Point {
  x = 1;
  #hidden = 2;
}
const grown = { first: 1 };
grown.second = 2;
const thinned = { gone: 1, kept: 2, back: 3 };
delete thinned.gone;
delete thinned.kept;
thinned.kept = 4;
const computed = { fixed: 1 };
computed["k" + origin.a] = 2;
const numbered = { name: 1 };
numbered[3] = 2;
const sources = [{ p: 1 }, null, undefined, 5, "hi", [7], new Point(), grown, thinned, computed, numbered];
for (const source of [...sources, { z: 1, 2: 2, end: 3 }, { get g() { return "got"; } }, Object.freeze({ f: 1 })]) {
  console.log(copyOf(source));
}

const maybe = (isGiven) => ({ ...(isGiven ? { given: 1 } : null), 0: "zero", after: 2 });
console.log(maybe(true), maybe(false));

const withDefaults = (options) => ({ width: 80, tabs: false, ...options, done: true });
console.log(withDefaults({ tabs: true }), withDefaults({ done: 0, extra: "x" }), withDefaults());

const frozen = Object.freeze({ ...origin, a: 0 });
const thawed = { ...frozen };
thawed.a = 9;
console.log(frozen, thawed, Object.isFrozen(thawed));

function refuse() {
  throw new RangeError("no value");
}
try {
  console.log({ ...origin, b: refuse() });
} catch (error) {
  console.log(error.message);
}

const bare = Object.create(null);
console.log({ ...bare, k: 1 }, { ...{} }, { ...{ u: undefined } }, "u" in { ...{ u: undefined } });
