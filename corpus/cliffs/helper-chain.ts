// A chain of iterator helpers over a generator.
function* range(to: number) {
  for (let i = 0; i < to; i++) yield i;
}
let sum = 0;
for (let round = 0; round < 10; round++) {
  const doubled = range(1_000_000).filter((x) => x % 3 === 0).map((x) => x * 2 + round);
  for (const x of doubled.take(300_000)) sum += x;
}
console.log(sum);
