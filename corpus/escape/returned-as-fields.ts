// A recursive function's fresh result comes back as its parts, also past a handler and through a tail call.
// with -O2: heap_objects <= 200
// with --without inline: heap_objects <= 200
// with -O0: heap_objects >= 500000
function euclid(a: number, b: number): [number, number, number] {
  if (b === 0) return [a, 1, 0];
  const [divisor, x, y] = euclid(b, a % b);
  return [divisor, y, x - Math.floor(a / b) * y];
}
function extremes(low: number, high: number): { least: number; most: number } {
  if (low < 0) throw low;
  if (low > high) return extremes(high, low);
  if (low === high) return { least: (low * 7) % 11, most: (low * 7) % 11 };
  const middle = (low + high) >> 1;
  const left = extremes(low, middle);
  const right = extremes(middle + 1, high);
  return { least: Math.min(left.least, right.least), most: Math.max(left.most, right.most) };
}
let total = 0;
for (let i = 0; i < 100000; i++) {
  total += euclid(i, 35)[1];
  try {
    const { least, most } = extremes((i % 9) - 1, i % 5);
    total += most - least;
  } catch {
    total += 3;
  }
}
console.log(total);
