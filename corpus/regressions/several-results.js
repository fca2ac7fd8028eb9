// Results that come back as parts: of every representation, past a throw, through recursion, and in tasks.
function split(n, keep) {
  let mixed = n;
  for (let i = 0; i < 3; i++) mixed = (mixed * 31 + i) % 1009;
  if (n === 13) throw new RangeError("unlucky");
  return { whole: mixed, half: n / 2, even: n % 2 === 0, keep };
}
function fibonacci(n) {
  if (n === 0) return [0, 1];
  const [a, b] = fibonacci(n - 1);
  return [b, a + b];
}
function firstLucky(start) {
  for (let i = 0; i < 3; i++) {
    try {
      const { whole, half, even, keep } = split(start + i, { start });
      return `${whole} ${half} ${even} ${keep.start}`;
    } catch (error) {
      console.log(error.name);
    }
  }
}
for (const start of [12, 13]) console.log(firstLucky(start));
const sums = new Float64Array(4);
parallel(4, (task) => {
  for (let n = 0; n < 50; n++) sums[task] += fibonacci(n + task)[1];
});
console.log(sums.join());
