// Dijkstra's algorithm over a generic binary heap, checked against Bellman-Ford and Floyd-Warshall.
type Edge = [to: number, weight: number];
type Graph = Edge[][];

abstract class Heap<T> {
  protected items: T[] = [];

  protected abstract before(a: T, b: T): boolean;

  get size(): number {
    return this.items.length;
  }

  insert(item: T): void {
    let index = this.items.push(item) - 1;
    while (index > 0) {
      const parent = Math.floor((index - 1) / 2);
      if (!this.before(this.items[index], this.items[parent])) break;
      this.swap(index, parent);
      index = parent;
    }
  }

  extract(): T {
    if (this.size === 0) throw new RangeError("the heap is empty");
    this.swap(0, this.size - 1);
    const top = this.items.pop()!;
    for (let index = 0; ; ) {
      const best = [2 * index + 1, 2 * index + 2]
        .filter((child) => child < this.size)
        .reduce((a, b) => (this.before(this.items[b], this.items[a]) ? b : a), index);
      if (best === index) return top;
      this.swap(index, best);
      index = best;
    }
  }

  private swap(i: number, j: number): void {
    [this.items[i], this.items[j]] = [this.items[j], this.items[i]];
  }
}

class MinHeap<T> extends Heap<T> {
  constructor(private readonly priority: (item: T) => number) {
    super();
  }

  protected before(a: T, b: T): boolean {
    return this.priority(a) < this.priority(b);
  }
}

export const dijkstra = (graph: Graph, start: number): { distances: number[]; previous: (number | null)[] } => {
  const distances = Array(graph.length).fill(Infinity);
  const previous = graph.map((): number | null => null);
  const queue = new MinHeap<Edge>(([, distance]) => distance);
  distances[start] = 0;
  queue.insert([start, 0]);
  while (queue.size > 0) {
    const [node, distance] = queue.extract();
    if (distance > distances[node]) continue;
    for (const [to, weight] of graph[node]) {
      if (distance + weight >= distances[to]) continue;
      distances[to] = distance + weight;
      previous[to] = node;
      queue.insert([to, distances[to]]);
    }
  }
  return { distances, previous };
};

export function bellmanFord(graph: Graph, start: number): number[] | undefined {
  const distances = graph.map((_, node) => (node === start ? 0 : Infinity));
  const edges = graph.flatMap((out, from) => out.map(([to, weight]) => ({ from, to, weight })));
  for (let round = 1; round < graph.length; round++) {
    edges.forEach(({ from, to, weight }) => (distances[to] = Math.min(distances[to], distances[from] + weight)));
  }
  return edges.some(({ from, to, weight }) => distances[from] + weight < distances[to]) ? undefined : distances;
}

export function floydWarshall(graph: Graph): number[][] {
  const table = Array.from(graph, (_, i) => Array.from(graph, (_, j) => (i === j ? 0 : Infinity)));
  for (const [from, out] of graph.entries()) for (const [to, weight] of out) table[from][to] = weight;
  for (const via of table.keys()) {
    for (const row of table) row.forEach((direct, to) => (row[to] = Math.min(direct, row[via] + table[via][to])));
  }
  return table;
}

const roads: Graph = [[[1, 7], [2, 9], [5, 14]], [[2, 10], [3, 15]], [[3, 11], [5, 2]], [[4, 6]], [], [[4, 9]], [[0, 1]]];
const { distances, previous } = dijkstra(roads, 0);
console.log({ distances, previous });
console.log(JSON.stringify(distances), String(bellmanFord(roads, 0)) === String(distances));
console.log(floydWarshall(roads).slice(0, 3));

const path: number[] = [];
for (let node: number | null = 4; node !== null; node = previous[node]) path.unshift(node);
console.log(path.join(" -> "));
console.log(bellmanFord([[[1, 1]], [[0, -2]]], 0) ?? "negative cycle");
try {
  new MinHeap<number>(Math.abs).extract();
} catch (error) {
  console.log(`${error}`);
}
