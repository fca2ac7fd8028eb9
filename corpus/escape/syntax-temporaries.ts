// Destructuring, `for...of`, spread and callbacks leave nothing behind but the elements of the spread copy.
// with -O2: heap_objects <= 50200
// with -O0: heap_objects >= 500000
const values = [3, 1, 4, 1, 5];
const names = new Map([[1, "one"], [2, "three"]]);
function divide(a: number, b: number): [number, number] {
  return [Math.floor(a / b), a % b];
}
function norm({ x, y = 1 }: { x: number; y?: number }): number {
  return x * x + y * y;
}
function sum(...terms: number[]): number {
  let all = 0;
  for (const term of terms) all += term;
  return all;
}
function step(i: number): number {
  let [whole, rest] = divide(i, 7);
  [whole, rest] = [rest, whole];
  let total = whole - rest + norm({ x: i % 3 }) + sum(i, 1, 2) + [...values, i].length;
  for (const value of values) total += value;
  for (const [index, value] of values.entries()) total += index * value;
  for (const [key, name] of names) total += key * name.length;
  for (const letter of "abc") total += letter.charCodeAt(0);
  values.forEach((value) => (total += value * i));
  return total + values.reduce((all, value) => all + value * whole, 0) + values.findIndex((value) => value > whole);
}
let total = 0;
for (let i = 0; i < 50000; i++) total = (total + step(i)) % 1000003;
console.log(total);
