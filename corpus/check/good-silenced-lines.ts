function double(n: number): number {
  return 2 * n;
}
// @ts-ignore
const size: number = "1";

// @ts-expect-error: a second argument does no harm.

// Blank lines and comments may stand between.
double(size, 2);
/* @ts-ignore */
console.log(double("3"));
