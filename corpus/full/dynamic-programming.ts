// Tables and memoization: edit distance, common subsequences, knapsack, coin change and queens.
const grid = <T>(rows: number, columns: number, value: T): T[][] =>
  new Array(rows).fill(null).map(() => new Array(columns).fill(value));

function memoize<A extends unknown[], R>(compute: (...values: A) => R) {
  const cache = new Map<string, R>();
  const memoized = (...values: A): R => {
    const key = JSON.stringify(values);
    if (!cache.has(key)) cache.set(key, compute.apply(null, values));
    return cache.get(key)!;
  };
  memoized.cache = cache;
  return memoized;
}

const editDistance = memoize((a: string, b: string): number => {
  if (!a || !b) return a.length + b.length;
  const substitution = editDistance(a.slice(1), b.slice(1)) + Number(a[0] !== b[0]);
  return Math.min(substitution, editDistance(a.slice(1), b) + 1, editDistance(a, b.substring(1)) + 1);
});

function commonSubsequence(a: string, b: string): string {
  const lengths = grid(a.length + 1, b.length + 1, 0);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      lengths[i][j] = a[i - 1] === b[j - 1] ? lengths[i - 1][j - 1] + 1 : Math.max(lengths[i - 1][j], lengths[i][j - 1]);
    }
  }
  const letters: string[] = [];
  for (let i = a.length, j = b.length; i > 0 && j > 0; ) {
    if (a.charAt(i - 1) === b.charAt(j - 1)) letters.push(a[(j--, --i)]);
    else if (lengths[i - 1][j] > lengths[i][j - 1]) i--;
    else j--;
  }
  return letters.reverse().join("");
}

interface Item {
  readonly name: string;
  readonly weight: number;
  readonly value: number;
}

function knapsack(items: readonly Item[], capacity: number) {
  const best = Array.from({ length: capacity + 1 }, () => ({ value: 0, chosen: [] as string[] }));
  for (const { name, weight, value } of items) {
    for (let room = capacity; room >= weight; room--) {
      const without = best[room - weight];
      if (without.value + value > best[room].value) best[room] = { value: without.value + value, chosen: [...without.chosen, name] };
    }
  }
  return { capacity, ...best[capacity] };
}

function fewestCoins(amount: number, coins: number[], known: { [amount: number]: number } = { 0: 0 }): number {
  if (amount < 0) return Number.POSITIVE_INFINITY;
  if (!(amount in known)) known[amount] = 1 + Math.min(...coins.map((coin) => fewestCoins(amount - coin, coins, known)));
  return known[amount];
}

function queens(size: number, placed: number[] = []): number[][] {
  if (placed.length === size) return [placed];
  return [...Array(size).keys()]
    .filter((column) => placed.every((other, row) => other !== column && Math.abs(other - column) !== placed.length - row))
    .flatMap((column) => queens(size, placed.concat(column)));
}

console.log(editDistance("intention", "execution"), editDistance.cache.size);
console.log(commonSubsequence("nematode knowledge", "empty bottle"));
const names = ["map", "rope", "lamp", "tent", "stove"];
console.log(knapsack(names.map((name, i) => ({ name, weight: 2 + ((i * 5) % 7), value: name.length * (i + 1) })), 13));
console.log([63, 3, 0].map((amount) => fewestCoins(amount, [5, 21, 25])));
const boards = queens(6);
console.log("%d boards, the first:\n%s", boards.length, boards[0].map((at) => "Q".padStart(at + 1, ".").padEnd(6, ".")).join("\n"));
