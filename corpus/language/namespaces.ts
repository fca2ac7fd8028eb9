// Namespaces that nest, merge and add to a class, a function and an enum.
const peek = () => Shapes.count;
namespace Shapes {
  export let count = 0, unset: number | undefined;
  export const { sides, names: [first] } = { sides: 4, names: ["square"] };
  const scale = 2;
  export interface Sized { size: number }
  export function area(size: number): number;
  export function area(size: number) { count++; return size * size * scale; }
  export class Square implements Sized { size = sides; }
  export enum Kind { Flat, Round = 5 }
  export namespace Units { export const name = "cm"; }
  export const double = (x: number) => x * scale;
  console.log(peek(), area(1), peek(), first, double.name, Kind.Round);
}
namespace Shapes {
  export namespace Units { export const squared = `${Shapes.Units.name}2`; }
  export const total = Shapes.area(new Shapes.Square().size) + Shapes.count;
}
namespace Deep.Inner.Most { export const depth = 3; }
namespace Deep.Inner { export const above = Deep.Inner.Most.depth - 1; }
namespace OnlyTypes { export type Id = number; }
class Point { x = 1; }
namespace Point { export const origin = new Point(); }
function greet(): string { return greet.word; }
namespace greet { export const word = "hello"; }
enum Color { Red }
namespace Color { export const parse = (text: string) => (text === "red" ? Color.Red : -1); }
namespace Same { export class Same { id: OnlyTypes.Id = 7; } export const made = new Same(); }
Shapes.count = 10;
const square: Shapes.Sized = new Shapes.Square();
console.log(Shapes.area(square.size), Shapes, Deep, Point.origin, greet(), Color.parse("red"), Same.made.id);
