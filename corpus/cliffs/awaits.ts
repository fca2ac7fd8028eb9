// Many short async calls, some of them side by side.
async function leaf(n: number): Promise<number> {
  return n & 3 ? n : await Promise.resolve(-n);
}
let sum = 0;
for (let round = 0; round < 300_000; round++) {
  const [a, b] = await Promise.all([leaf(round), leaf(round + 1)]);
  sum += a + b + (await leaf(round));
}
console.log(sum);
