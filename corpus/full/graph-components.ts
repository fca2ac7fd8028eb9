// Graphs keyed by name: topological order, strong components, a spanning tree and a maze.
class CycleError extends Error {
  constructor(readonly remaining: string[]) {
    super(`a cycle among ${remaining.join(", ")}`);
    this.name = new.target.name;
  }
}

class Digraph {
  readonly edges = new Map<string, Set<string>>();

  static parse(text: string): Digraph {
    const graph = new Digraph();
    for (const [from, to] of text.split(",").map((edge) => edge.trim().split(">"))) {
      graph.node(from).add(to);
      graph.node(to);
    }
    return graph;
  }

  node(name: string): Set<string> {
    return this.edges.get(name) ?? this.edges.set(name, new Set()).get(name)!;
  }

  topologicalOrder(): string[] {
    const waiting = new Map([...this.edges.keys()].map((name) => [name, 0]));
    this.edges.forEach((targets) => targets.forEach((to) => waiting.set(to, waiting.get(to)! + 1)));
    const order = [...waiting].filter(([, count]) => count === 0).map(([name]) => name);
    for (const name of order) {
      waiting.delete(name);
      for (const to of this.node(name)) if (waiting.set(to, waiting.get(to)! - 1).get(to) === 0) order.push(to);
    }
    if (waiting.size) throw new CycleError(Array.from(waiting.keys()));
    return order;
  }

  strongComponents(): string[][] {
    const lowest: { [name: string]: number } = Object.create(null);
    const stack: string[] = [];
    const components: string[][] = [];
    const visit = (name: string): number => {
      if (lowest[name] !== undefined) return lowest[name];
      const depth = (lowest[name] = stack.push(name) - 1);
      for (const to of this.node(name)) lowest[name] = Math.min(visit(to), lowest[name]);
      if (lowest[name] === depth) {
        components.push(stack.splice(depth));
        for (const member of components.at(-1)!) lowest[member] = Infinity;
      }
      return lowest[name];
    };
    for (const name of this.edges.keys()) visit(name);
    return components;
  }
}

function spanningTree(size: number, edges: { a: number; b: number; cost: number }[]) {
  const parent = Uint8Array.from({ length: size }, (_, i) => i);
  const find = (x: number): number => (parent[x] === x ? x : (parent[x] = find(parent[x])));
  const tree = [...edges].sort((x, y) => x.cost - y.cost).filter(({ a, b }) => {
    const [rootA, rootB] = [a, b].map(find);
    parent[rootA] = rootB;
    return rootA !== rootB;
  });
  return { tree, parent, cost: tree.reduce((sum, { cost }) => sum + cost, 0) };
}

function escapeSteps(maze: string[]): number {
  const queue = [{ row: 0, column: 0, steps: 0 }];
  const seen = new Set<string>();
  while (queue.length > 0) {
    const { row, column, steps } = queue.shift()!;
    const cell = maze[row]?.[column] ?? "#";
    if (cell === "E") return steps;
    if (cell === "#" || seen.has(`${row},${column}`)) continue;
    seen.add(`${row},${column}`);
    for (const [down, right] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) queue.push({ row: row + down, column: column + right, steps: steps + 1 });
  }
  return -1;
}

const build = Digraph.parse("parse>check, parse>build, build>optimize, check>emit, optimize>emit");
console.log(build, build.topologicalOrder());

const tangled = Digraph.parse("s>a, a>b, b>c, c>a, c>d, d>e, e>d");
console.log(tangled.strongComponents());
try {
  tangled.topologicalOrder();
} catch (error) {
  if (error instanceof CycleError) console.log(String(error), error.remaining.length);
}

console.log(spanningTree(5, Array.from({ length: 9 }, (_, i) => ({ a: i % 5, b: (i * 3 + 1) % 4, cost: (i * 7) % 10 }))));
console.log(escapeSteps([".#...", ".#.#.", "...#E"]), escapeSteps([".#E"]));
