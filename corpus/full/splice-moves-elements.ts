// Elements that `splice`, `unshift` and `copyWithin` move are read again, also in an array that does not escape.
function local(x: number): number {
  const xs = [x, x + 1, x + 2, x + 3];
  const before = xs[1];
  xs.copyWithin(1, 2);
  return before * 100 + xs[1] * 10 + xs[2];
}
console.log(local(1), local(5));

const holey = [1, , 3, , 5];
holey.unshift(0);
holey.splice(1, 1);
console.log(holey, holey.copyWithin(0, 1), holey.copyWithin(2, 0));

const shrinking = [1, 2, 3, 4, 5, 6];
const target = { valueOf: () => ((shrinking.length = 3), 2) };
console.log(shrinking.copyWithin(target as any, 0));

try {
  (Object.freeze([1, 2, 3]) as number[]).copyWithin(0, 1);
} catch (error) {
  console.log(error instanceof TypeError);
}

const sorted: { key: number }[] = [];
for (let i = 0; i < 300; i++) {
  const key = (i * 37) % 101;
  const place = sorted.findIndex((each) => each.key > key);
  sorted.splice(place < 0 ? sorted.length : place, 0, { key });
  if (i % 3 === 0) sorted.splice(i % sorted.length, 1);
}
console.log(sorted.map((each) => each.key).join(" "));
