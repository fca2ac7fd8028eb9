// Well-typed uses of the object model, which the checker must accept.
const id: unique symbol = Symbol("id");
const shared: symbol = Symbol.for("shared");

class Range implements Iterable<number> {
  readonly from: number;
  readonly to: number;
  constructor(from: number, to: number) {
    this.from = from;
    this.to = to;
  }
  [Symbol.iterator](): Iterator<number> {
    let next = this.from;
    return { next: (): IteratorResult<number> => (next < this.to ? { done: false, value: next++ } : { done: true, value: undefined }) };
  }
  static [Symbol.hasInstance](value: unknown): boolean {
    return Array.isArray(value);
  }
}
class Countdown implements IterableIterator<number> {
  left = 2;
  next(): IteratorResult<number> {
    return this.left > 0 ? { done: false, value: this.left-- } : { done: true, value: undefined };
  }
  [Symbol.iterator]() {
    return this;
  }
}
class Steps extends Range {}
interface Bag<T> {
  size: number;
  [Symbol.iterator](): Iterator<T>;
}
type Tagged = { [id]: number; name: string };

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
function first<T>(bag: Bag<T>): T | undefined {
  for (const item of bag) return item;
  return undefined;
}
function show(key: string | symbol | number): string {
  if (typeof key === "symbol") return key.description ?? key.toString();
  return typeof key === "string" ? key : key.toFixed(0);
}
function count(..._: unknown[]): number {
  return arguments.length + [...arguments].length;
}

const [low, ...others] = new Range(1, 4);
const literal = { size: 1, [Symbol.iterator]: () => ["a"].values() };
const tagged: Tagged = { [id]: 1, name: "t" };
const bySymbol: Record<symbol, number> = { [shared]: 2 };
const indexed: { [key: symbol]: number } = {};
indexed[id] = tagged[id] + bySymbol[shared];
console.log(sum(new Range(1, 4)), sum(new Countdown()), sum(new Steps(0, 2)), [...new Steps(0, 2)], low, others);
console.log(first(literal), new Set(new Range(0, 2)).size, Math.max(...new Countdown()), show(id), count(1), indexed);
console.log([1][Symbol.iterator]().next().value, "a"[Symbol.iterator]().next().value, new Map()[Symbol.toStringTag]);
console.log(([] as unknown) instanceof Range, id in tagged);

class Stack<T> extends Array<T> {
  static override get [Symbol.species]() {
    return Array;
  }
  peek(): T | undefined {
    return this[this.length - 1];
  }
}
class Bytes extends Uint8Array {}
const stack = new Stack<number>();
stack.push(1, 2);
console.log(stack.peek(), stack.map((n) => n + 1), new Bytes(1).length, Stack.prototype.peek.name, Range.prototype.constructor.name);

function Point(this: { x: number }, x: number) {
  this.x = x;
}
Point.prototype.twice = function (this: { x: number }) {
  return this.x * 2;
};
console.log(new (Point as any)(2).twice(), Point.length, Array.prototype.slice.call("ab"), String.prototype.trim.call(" a"));
console.log(Map.prototype.has.name, Error.prototype.name, Number.prototype.toFixed.call(1), String.raw({ raw: ["r"] }));

const seen = new WeakMap<object, number>([[tagged, 1]]);
const proxy: Tagged = new Proxy(tagged, { get: (target, key, receiver) => Reflect.get(target, key, receiver) });
const boxed: Number = new Number(1);
const text: String = new String("s");
console.log(seen.get(tagged), new WeakRef(tagged).deref()?.name, proxy.name, boxed.valueOf(), text.length, globalThis.Math.abs(-1));
console.log(tagged.hasOwnProperty("name"), tagged.propertyIsEnumerable(id), tagged.isPrototypeOf(proxy), [1].toLocaleString());
console.log({ __proto__: tagged, describe(): string { return super.toString(); } }.describe(), new AggregateError([1]).errors);

declare global {
  interface Array<T> {
    second(): T;
  }
  var counter: number;
}
Array.prototype.second = function () {
  return this[1];
};
globalThis.counter = 1;
console.log([1, 2].second(), counter);
export {};
