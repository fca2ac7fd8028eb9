// The conversion runs code, though nothing is stored and the program does not reflect.
const heir = { __proto__: new Uint8Array(1) };
const counter = { turns: 0 };
const noisy = { valueOf: () => counter.turns++ };
for (let index = 1; index < 4; index++) {
  const before = counter.turns;
  heir[index] = noisy;
  console.log(before, counter.turns, heir[index]);
}
