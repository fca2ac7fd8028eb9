import _ from "underscore";
console.log(
  _.chain([3, 1, 2, 3])
    .uniq()
    .sortBy()
    .map((x: number) => x * 2)
    .value(),
  _.isEqual({ a: [1] }, { a: [1] }),
  _.countBy(["a", "bb", "c"], "length"),
  _.escape("<a>"),
);
