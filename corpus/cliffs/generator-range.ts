// A loop over a generator that its caller never lets go of.
function* range(from: number, to: number) {
  for (let i = from; i < to; i++) yield i;
}
let sum = 0;
for (let round = 0; round < 40; round++) for (const x of range(round, 1_000_000)) sum += x % 7;
console.log(sum);
