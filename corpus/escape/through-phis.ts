// Objects that merge, cross the turns of a loop, or may be null come apart all the same.
// with -O2: heap_objects <= 200
// with --without stack-alloc: heap_objects <= 200
// with -O0: heap_objects >= 300000
class Pair {
  constructor(readonly low: number, readonly high: number) {}
  plus(n: number): Pair {
    return new Pair((this.low + n) % 1009, (this.high + this.low) % 1013);
  }
}
class Square {
  constructor(readonly side: number) {}
  area(): number { return this.side * this.side; }
}
class Strip {
  constructor(readonly length: number, readonly width: number) {}
  area(): number { return this.length * this.width; }
}
function run(turns: number): Pair {
  let sum = new Pair(0, 0);
  let best: { score: number; at: number } | null = null;
  let left = { n: 1 };
  let right = { n: 2 };
  for (let i = 0; i < turns; i++) {
    const shape = i % 3 === 0 ? new Square(i % 5) : new Strip(i % 7, 2);
    sum = sum.plus(shape.area());
    if (best === null || sum.low + (i % 1000) >= best.score - 900) best = { score: sum.low, at: i };
    const swapped = left;
    left = right;
    right = { n: (swapped.n + i) % 97 };
    left.n++;
  }
  console.log(best?.score, best?.at, left.n, right.n);
  return sum;
}
const kept = [run(0), run(100000)];
console.log(kept[0].low, kept[1].low, kept[1].high);
