import _ from "lodash";
const people = _.times(50, (i: number) => ({ id: i, age: (i * 37) % 60, tags: ["a" + (i % 3)], n: { x: i } }));
console.log(
  _.mapValues(_.groupBy(people, "tags[0]"), (g: any) => _.meanBy(g, "age")),
  _.cloneDeep(people[3]),
);
console.log(
  _(people)
    .filter((p: any) => p.age > 30)
    .sortBy("age")
    .map("id")
    .take(5)
    .value(),
  _.camelCase("Foo bar-baz"),
  _.isEqual(new Map([[1, { a: 2 }]]), new Map([[1, { a: 2 }]])),
);
console.log(
  _.merge({ a: [{ b: 1 }] }, { a: [{ c: 2 }] }),
  _.chunk([1, 2, 3, 4, 5], 2),
  _.memoize((x: number) => x * 2)(4),
  _.deburr("déjà vu"),
);
