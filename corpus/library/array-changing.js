// Array methods that make arrays or change them in place.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const five = () => [0, 1, 2, 3, 4];
const holey = () => [0, , 2, , undefined];
const frozen = () => Object.freeze([1, 2, 3]);
const like = () => ({ 0: "a", 2: "c", length: 3 });
const after = (array, change) => [change(array), array];

table("Array",
  () => [new Array(), new Array(0), new Array(3), Array(2), new Array(-0)],
  () => [new Array("3"), new Array(undefined), new Array(1, 2), Array(null), Array(), Array(1, 2)],
  () => new Array(-1), () => new Array(1.5), () => Array(NaN), () => new Array(2 ** 32),
  () => [Array.isArray([]), Array.isArray(like()), Array.isArray(new Int8Array(1)), Array.isArray(), Array.isArray("")],
  () => [Array.of(), Array.of(3), Array.of(undefined, 1)],
  () => [[] instanceof Array, [] instanceof Object, [].constructor === Array, Array.name],
);
table("from",
  () => [Array.from(holey()), Array.from("a😀"), Array.from(like()), Array.from(5), Array.from({})],
  () => [Array.from(new Set([1, 1, 2])), Array.from(new Map([[1, 2]]).values()), Array.from(Int8Array.of(-1))],
  () => Array.from({ length: "2.9" }, (...values) => values),
  () => Array.from([7], function (...values) { return [this.k, ...values]; }, { k: 1 }),
  () => after([1, 2], (a) => Array.from(a, (x) => (a.length < 4 ? a.push(x) : x))),
  () => Array.from({ length: -1 }), () => Array.from(null), () => Array.from([], null), () => Array.from({ length: 2 ** 32 }),
);
table("push",
  () => after([], (a) => [a.push(), a.push(1), a.push(2, 3), a.push(...[4, 5])]),
  () => after(like(), (o) => [].push.call(o, "d")), () => after({}, (o) => [].push.call(o)),
  () => frozen().push(1), () => frozen().push(), () => [].push.call(null, 1),
);
table("pop",
  () => after([1, , ], (a) => [a.pop(), a.pop(), a.pop()]),
  () => after(like(), (o) => [].pop.call(o)), () => after({}, (o) => [].pop.call(o)),
  () => frozen().pop(), () => Object.freeze([]).pop(),
);
table("shift",
  () => after(holey(), (a) => [a.shift(), a.shift()]), () => [].shift(),
  () => after(like(), (o) => [].shift.call(o)), () => frozen().shift(), () => Object.freeze([]).shift(),
);
table("unshift",
  () => after(holey(), (a) => [a.unshift(), a.unshift("x"), a.unshift("y", "z")]),
  () => after(like(), (o) => [].unshift.call(o, "x")), () => frozen().unshift(), () => frozen().unshift(0),
);
table("splice",
  ...[[], [undefined], [2], [-2], [1, undefined], [1, 2], [1, -1], [9, 1, "x"], [-9, 1, "x"], [1, 3, "x"], [1, 1, "x", "y"],
    ["1", 1.9], [NaN, Infinity]].map((values) => () => after(five(), (a) => a.splice(...values))),
  () => after(holey(), (a) => a.splice(1, 2)), () => after(holey(), (a) => a.splice(0, 0, "x")),
  () => after(like(), (o) => [].splice.call(o, 0, 2, "x")), () => frozen().splice(0, 0), () => frozen().splice(0, 1),
);
table("fill",
  () => [new Array(2).fill(7), [1].fill(), five().fill(9, 3), five().fill(9, -4, -2), five().fill(9, 3, 1)],
  () => [five().fill(9, NaN, "2"), five().fill(9, undefined, null), five().fill(9, -Infinity, Infinity)],
  () => [].fill.call(like(), 0, 1), () => frozen().fill(0), () => frozen().fill(0, 0, 0),
);
table("copyWithin",
  () => [five().copyWithin(0, 3), five().copyWithin(1, 0), five().copyWithin(-2, -4, -3), five().copyWithin(0, 3, 1)],
  () => [holey().copyWithin(0, 1), five().copyWithin()], () => frozen().copyWithin(0, 1),
);
table("reverse",
  () => [[].reverse(), five().reverse(), [1, , 3, 4].reverse(), [, 1].reverse()],
  () => [].reverse.call({ 0: "a", length: 2 }), () => frozen().reverse(), () => after(holey(), (a) => a.toReversed()),
);
table("concat",
  () => [[].concat(), [1].concat(2, [3], "ab"), [, 1].concat([2, ,], undefined)], () => [1].concat([[2]], like()),
  () => [].concat.call({ a: 1 }, 2), () => [].concat(new Int8Array(1)),
);
table("slice",
  () => [five().slice(), five().slice(2), five().slice(-2), five().slice(1, -1), five().slice(3, 1), five().slice(9)],
  () => [holey().slice(1, 4), five().slice("1", null), five().slice(1.9, undefined), [].slice.call(like())],
);
table("flat",
  () => [1, [2, , [3]], , 4].flat(), () => [1, [2, [3, [4]]]].flat(Infinity), () => [1, [2, [3, [4]]]].flat("2"),
  () => [[1], , 2].flat(0), () => [[1]].flat(-1), () => [[1]].flat(null),
);
table("toSpliced",
  () => [holey().toSpliced(), five().toSpliced(2), five().toSpliced(1, undefined), five().toSpliced(-2, 1, "x", "y")],
);
table("with",
  () => [holey().with(0, "x"), five().with(-1, "x"), five().with(), frozen().with("1.5", 0)],
  () => five().with(5, 0), () => five().with(-6, 0),
);
table("order of conversions", () => {
  const log = [];
  const spy = (n) => ({ valueOf: () => log.push(n) });
  five().slice(spy("a"), spy("b"));
  five().splice(spy("c"), spy("d"));
  five().fill(spy("never"), spy("e"), spy("f"));
  five().copyWithin(spy("g"), spy("h"), spy("i"));
  [].indexOf(0, spy("never"));
  [].includes(0, spy("never"));
  return log.join("");
});
