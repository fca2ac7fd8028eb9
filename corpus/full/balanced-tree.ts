// An AVL tree with a comparator, its traversals, and a trie for completion.
class TreeNode<K, V> {
  left?: TreeNode<K, V>;
  right?: TreeNode<K, V>;
  height = 1;

  constructor(
    public key: K,
    public value: V,
  ) {}
}

type Link<K, V> = TreeNode<K, V> | undefined;

class AvlTree<K, V> {
  root: Link<K, V>;
  #compare: (a: K, b: K) => number;

  constructor(compare = (a: K, b: K): number => (a < b ? -1 : a > b ? 1 : 0)) {
    this.#compare = compare;
  }

  set(key: K, value: V): this {
    const insert = (node: Link<K, V>): TreeNode<K, V> => {
      if (!node) return new TreeNode(key, value);
      const order = this.#compare(key, node.key);
      if (order === 0) node.value = value;
      else if (order < 0) node.left = insert(node.left);
      else node.right = insert(node.right);
      return AvlTree.balance(node);
    };
    this.root = insert(this.root);
    return this;
  }

  get(key: K): V | undefined {
    let node = this.root;
    for (let order; node && (order = this.#compare(key, node.key)); ) node = order < 0 ? node.left : node.right;
    return node?.value;
  }

  levels(): K[][] {
    const levels: K[][] = [];
    const queue: [Link<K, V>, number][] = [[this.root, 0]];
    for (const [node, depth] of queue) {
      if (node === undefined) continue;
      (levels[depth] ??= []).push(node.key);
      queue.push([node.left, depth + 1], [node.right, depth + 1]);
    }
    return levels;
  }

  private static tilt<K, V>(node: TreeNode<K, V>): number {
    const [left, right] = [node.left?.height ?? 0, node.right?.height ?? 0];
    node.height = 1 + Math.max(left, right);
    return left - right;
  }

  private static lift<K, V>(node: TreeNode<K, V>, side: "left" | "right"): TreeNode<K, V> {
    const other = side === "left" ? "right" : "left";
    const child = node[side]!;
    node[side] = child[other];
    child[other] = node;
    this.tilt(node);
    this.tilt(child);
    return child;
  }

  private static balance<K, V>(node: TreeNode<K, V>): TreeNode<K, V> {
    const tilt = this.tilt(node);
    if (Math.abs(tilt) < 2) return node;
    const [side, other] = tilt > 0 ? (["left", "right"] as const) : (["right", "left"] as const);
    if (this.tilt(node[side]!) * tilt < 0) node[side] = this.lift(node[side]!, other);
    return this.lift(node, side);
  }
}

class Trie {
  children: Record<string, Trie> = {};
  isWord = false;

  add(word: string): void {
    let node: Trie = this;
    for (const letter of word) node = node.children[letter] ||= new Trie();
    node.isWord = true;
  }

  complete(prefix: string): string[] {
    const start = prefix.split("").reduce<Trie | undefined>((node, letter) => node?.children[letter], this);
    return start?.words(prefix) ?? [];
  }

  private words(prefix: string): string[] {
    const below = Object.entries(this.children).flatMap(([letter, child]) => child.words(prefix + letter));
    return this.isWord ? [prefix, ...below] : below;
  }
}

const squares = new AvlTree<number, number>();
for (let i = 1; i <= 20; i++) squares.set((i * 7) % 23, i * i);
console.log(squares.levels(), squares.get(14), squares.get(0));
console.log(new AvlTree<string, boolean>((a, b) => a.length - b.length).set("a", true).set("ccc", false).set("bb", true));

const trie = new Trie();
"tea ten to inn in tent team".split(" ").forEach(trie.add, trie);
console.log(trie.complete("te"), trie.complete("x"), trie.children.i);
