// Recursion over linked lists: merge sort, map and reverse, each of which makes new cells.
type List = { head: number; tail: List } | null;

function range(count: number, seed: number): List {
  return count === 0 ? null : { head: seed % 1009, tail: range(count - 1, (seed * 75 + 74) % 65537) };
}
function merge(a: List, b: List): List {
  if (a === null) return b;
  if (b === null) return a;
  return a.head <= b.head ? { head: a.head, tail: merge(a.tail, b) } : { head: b.head, tail: merge(a, b.tail) };
}
function alternate(list: List): List {
  return list === null ? null : { head: list.head, tail: list.tail === null ? null : alternate(list.tail.tail) };
}
function sorted(list: List): List {
  return list === null || list.tail === null ? list : merge(sorted(alternate(list)), sorted(alternate(list.tail)));
}
function weigh(list: List, weight: number): number {
  return list === null ? 0 : list.head * weight + weigh(list.tail, weight + 1);
}

function main(): void {
  let total = 0;
  for (let round = 0; round < 2000; round++) total = (total + weigh(sorted(range(500, round)), 1)) % 1000003;
  console.log(total);
}

main();
