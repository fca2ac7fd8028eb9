// All orders of a few items, built from slices and spreads of short arrays.
function permutations(items: number[]): number[][] {
  if (items.length <= 1) return [items];
  const all: number[][] = [];
  for (let i = 0; i < items.length; i++) {
    for (const rest of permutations([...items.slice(0, i), ...items.slice(i + 1)])) all.push([items[i], ...rest]);
  }
  return all;
}

function main(): void {
  let total = 0;
  for (let round = 0; round < 60; round++) {
    for (const order of permutations([1, 2, 3, 4, 5, 6, round])) total += order[0] * order[3] - order[6];
  }
  console.log(total);
}

main();
