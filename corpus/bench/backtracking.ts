// The queens, placed by recursion over a growing array of small objects.
interface Queen {
  row: number;
  column: number;
}

function attacks(a: Queen, b: Queen): boolean {
  return a.column === b.column || Math.abs(a.column - b.column) === Math.abs(a.row - b.row);
}
function solutions(size: number, placed: Queen[]): number {
  if (placed.length === size) return 1;
  let count = 0;
  for (let column = 0; column < size; column++) {
    const queen = { row: placed.length, column };
    if (!placed.some((other) => attacks(queen, other))) count += solutions(size, [...placed, queen]);
  }
  return count;
}

function main(): void {
  let total = 0;
  for (let round = 0; round < 8; round++) total += solutions(10, []);
  console.log(total);
}

main();
