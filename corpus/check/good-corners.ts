// What tsc accepts by rules that a simple checker would miss.
type Tree = { kind: "leaf"; value: number } | { kind: "node"; left: Tree; right: Tree };
type Json = string | number | null | Json[] | { [key: string]: Json };
type Result<T> = { ok: true; value: T } | { ok: false; error: string };
enum Flag { A = 1 << 0, B = 1 << 1 }
enum Way { Up = "up", Down = "down" }

function fail(message: string): never { throw new Error(message); }
function assert(condition: unknown): asserts condition { if (!condition) fail("no"); }
function assertText(value: unknown): asserts value is string { assert(typeof value === "string"); }
function isLeaf(tree: Tree) { return tree.kind === "leaf"; }
function identity<T>(value: T): T { return value; }
const unmodelled: Readonly<{ stop(): never; check(value: unknown): asserts value }> = { stop: () => fail(""), check: assert };

function guards(tree: Tree, text: string | null, other: string | undefined, raw: unknown, last: string | null): number {
  if (isLeaf(tree)) return tree.value;
  assert(text !== null);
  assertText(raw);
  if (!other) unmodelled.stop();
  unmodelled.check(last !== null);
  return text.length + raw.length + other.length + last.length + guards(tree.left, text, other, raw, last);
}
function copies(result: Result<number>, tree: Tree, maybe?: { tree?: Tree }): number {
  const { ok } = result;
  if (!ok) return result.error.length;
  const kind = tree.kind;
  if (kind === "leaf") return tree.value + result.value;
  if (maybe?.tree?.kind === "leaf") return maybe.tree.value;
  switch (true) {
    case maybe === undefined: return 0;
    default: return maybe.tree ? 1 : 2;
  }
}
function depth(json: Json): number {
  if (Array.isArray(json)) return 1 + Math.max(...json.map(depth));
  switch (typeof json) {
    case "string": return json.length;
    case "number": return json;
    case "object": return json === null ? 0 : Object.keys(json).length;
  }
}
function generic<T extends string | undefined, U>(text: T, item: U | undefined, items: U[]): number {
  if (item !== undefined) items.push(item);
  if (typeof item === "string") return item.length;
  return text ? text.length : 0;
}
function flows(table: Record<string, number[] | undefined>, key: string, way: Way): number {
  let late: number;
  try { late = 1; } finally { println(key); }
  let cached: string | undefined;
  cached ??= "x";
  const read = () => cached.length;
  if (table[key] !== undefined) table[key].push(late);
  (table[key] ??= []).push(read());
  let inner: string | null = null;
  (() => { inner = "set"; })();
  let a: number, b: number;
  [a, b] = [1, 2];
  let done = false;
  while (!done) { if (a++ > b) done = true; }
  switch (way) {
    case Way.Up: return inner.length;
    case Way.Down: return Flag.A | Flag.B;
  }
}
class Builder {
  next: Builder | null = null;
  step() { return this; }
  isSpecial(): this is Special { return this instanceof Special; }
  get size(): number { return 1; }
  set size(value: number | string) {}
  last(): Builder {
    if (this.next) return this.next.last();
    return this.isSpecial() ? this.extra() : this;
  }
}
class Special extends Builder { extra() { return this.step().step(); } }
new Special().step().extra().size = "2";

const leaves: Tree[] = [1, 2].map((value) => ({ kind: "leaf", value }));
const pairs: [string, number][] = ["a"].map((name) => [name, name.length]);
const present = ["a", null].filter((each) => each !== null).map((each) => each.length);
const mixed = [{ a: 1 }, { a: 2, b: "x" }].map((each) => each.b);
const wide: Set<string | number> = new Set([1]);
const literal: "on" | "off" = identity("on");
const split: { tag: 1 } | { tag: 2 } = { tag: tick() > 0 ? 1 : 2 };
const totals = leaves.reduce<Record<string, number>>((all, leaf) => ({ ...all, [leaf.kind]: 1 }), {});
const frozen = { way: Way.Up, at: [1, 2] } as const;
const [x, y = 0] = frozen.at;
let evolving = [];
evolving.push(1, "two");
let flag = true;
let copy = flag;
copy = false;
function counter() { return counter.calls++; }
counter.calls = 0;
export {};
