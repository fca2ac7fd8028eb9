import * as R from "ramda";
console.log(
  R.pipe(
    R.range(0),
    R.filter((x: number) => x % 2 === 1),
    R.map(R.multiply(3)),
    R.splitEvery(2),
  )(10),
  R.set(R.lensPath(["a", 0]), 5, { a: [1] }),
  R.equals([{ a: 1 }], [{ a: 1 }]),
  R.toString({ a: [1, "b"] }),
);
