// The closures of `map`, `filter` and `reduce`, and short arrays between them, need no heap.
// with -O2: heap_objects <= 200
// with -O0: heap_objects >= 250000
const values = [3, 1, 4];
function step(i: number): number {
  return values.map((value) => value + i).filter((value) => value % 2 === i % 2).reduce((all, value) => all + value, i);
}
let total = 0;
for (let i = 0; i < 50000; i++) total += step(i);
console.log(total);
