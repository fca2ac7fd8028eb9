// Spread arguments, rest parameters and the rest of an object need no heap.
// with -O2: heap_objects <= 200
// with -O0: heap_objects >= 500000
function weigh(factor: number, ...values: number[]): number {
  let sum = 0;
  for (const value of values) sum += factor * value;
  return sum;
}
function difference(a: number, b: number): number {
  return a - b;
}
let total = 0;
for (let i = 0; i < 100000; i++) {
  const pair: [number, number] = [i % 7, i % 5];
  const { id, ...others } = { width: i % 3, id: i, height: 2 };
  total += weigh(...pair, 4) + difference(...pair) + Math.max(...pair) + (id % 2) + others.width * others.height;
}
console.log(total);
