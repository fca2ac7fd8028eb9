// One mistake of each kind, on the marked lines.
interface Point { x: number; y: number; label?: string }
enum Colour { Red, Green }
class Stack<T> {
  private items: T[] = [];
  constructor(readonly name: string) {}
  push(item: T): void { this.items.push(item); }
  pop() { return this.items.pop(); }
  size(): number { return this.items.length; }
}
class Named extends Stack<string> {
  constructor() {
    super(1); // error
  }
}
class Flat implements Point { // error
  x = 0;
}
function first<T>(items: T[]): T { return items[0]; }
function sign(n: number): number { // error
  if (n > 0) return 1;
}
function paint(colour: Colour): string { // error
  switch (colour) {
    case Colour.Red: return "red";
  }
}
function unwrap<T>(value: T): number {
  return value; // error
}
function parse(input: unknown, point: Point | undefined, text: string | number) {
  input.length; // error
  const label: string = point?.label; // error
  point.x; // error
  text.toFixed(); // error
  if (typeof text === "strng") return; // error
}
const stack = new Stack<number>("numbers");
stack.push("one"); // error
stack.pop() + 1; // error
stack.name = "other"; // error
if (stack.size > 0) stack.pop(); // error
if (stack.size === 0) stack.pop(); // error
stack.peek(); // error
new Named().push(2); // error
const origin2: Point = { x: 0 }; // error
const nested: Point[] = [
  { x: 0, y: 0 },
  { x: 1, y: "1" }, // error
];
const extra: Point = { x: 0, y: 0, z: 0 }; // error
const pair: [number, string] = [1, 2]; // error
const word: string = first([1, 2]); // error
const lengths: string[] = ["a"].map((each) => each.length); // error
["a"].forEach((each) => each.toFixed()); // error
const ages = new Map<string, number>();
const age: number = ages.get("Ada"); // error
for (const [name, years] of ages) name * years; // error
let count = 0;
count = "many"; // error
count(); // error
for (const each of count) println(each); // error
let mode: "on" | "off" = "auto"; // error
let shape: Shape; // error
println(missing); // error
const callback: (n: number) => string = (n) => n; // error
const found = nested.find((each) => each.x > 0);
found.x; // error
const fixed = 1;
fixed = 2; // error
export {};

// @ts-ignore
const silenced: number = "1";
const heard: number = "2"; // error
