// Typed arrays: conversion of elements, views and methods.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const kinds = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
for (const Kind of kinds) {
  table(Kind.name,
    () => [Kind.BYTES_PER_ELEMENT, new Kind(2), new Kind(1).slice() instanceof Kind, {}.toString.call(new Kind())],
    () => new Kind([-1, 0.1, 2.5, 3.5, 200, 70000, 2 ** 31, 2 ** 32 + 1, NaN, -Infinity, "7", undefined]).join(" "),
  );
}

const five = () => Int16Array.of(5, 1, 4, 1, 3);
const after = (array, change) => [change(array), array];
const pair = (a, b, i) => `(${a} ${b}@${i})`;

table("new",
  () => [undefined, null, "2", 1.9, -0.5, true, NaN].map((length) => new Int8Array(length).length),
  () => [new Int8Array(new Set([1, 2])), new Int8Array({ length: 2, 1: 5 }), new Int8Array(Float64Array.of(1.5)), new Int8Array({})],
  () => new Int8Array(-1), () => new Int8Array(Infinity), () => Int8Array(1),
  () => [Int8Array.of(), Int8Array.from("12"), Int8Array.from({ length: 2 }, function (_, i) { return this + i; }, 5)],
  () => Int8Array.from([], 1),
);
table("elements", () => after(five(), (a) => [a[5], a[-1], (a[9] = 1), a.length, 4 in a, 5 in a, a.at(-1), a.at(5)].join()));
table("set",
  () => after(five(), (a) => a.set([8, "9"], 3)), () => after(five(), (a) => a.set(a.subarray(0, 4), 1)),
  () => after(five(), (a) => a.set("12")), () => five().set([1, 2], 4), () => five().set([], -1), () => five().set(),
);
table("subarray",
  () => after(five(), (a) => a.subarray(1, -1).subarray(1).fill(0)), () => [five().subarray(3, 1), five().subarray()],
);
table("in place",
  () => [five().fill("7"), five().fill(0, -2), five().fill(), five().copyWithin(1, 0, 3), five().reverse()],
  () => [Int8Array.of(10, 9, -1).sort(), five().sort((a, b) => b - a)], () => Float64Array.of(NaN, 0, -0, 1, -Infinity).sort(),
  () => five().sort(null),
);
table("copies",
  () => after(five(), (a) => a.slice(1, -1).fill(0)), () => after(five(), (a) => a.toSorted()),
  () => [five().toReversed(), five().with(-1, "9"), five().slice(4, 2)], () => five().with(5, 0),
  () => [five().map((x, i) => x / 2 + i), five().filter((x) => x > 1), five().map(function () { return this; }, 2)],
);
table("search",
  () => [five().indexOf(1), five().lastIndexOf(1), five().lastIndexOf(1, 2), five().includes("1"), Float32Array.of(NaN).includes(NaN)],
  () => [five().find((x) => x < 5), five().findLast((x) => x > 3), five().findIndex((x) => x > 9), five().findLastIndex((x) => x < 2)],
  () => [five().every((x) => x > 0), five().some((x) => x > 5)], () => after([], (log) => five().forEach((x, i) => log.push(x * i))),
);
table("reduce", () => five().reduce(pair), () => five().reduce(pair, 0), () => five().reduceRight(pair), () => new Int8Array().reduce(pair));
table("iterate", () => [[...five()], [...five().keys()], [...five().values()], [...five().entries()].join(" "), `${five()}`]);
