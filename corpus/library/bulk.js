// Enough data for the runtime to take over from the library's loops.
const long = Array.from({ length: 40 }, (_, at) => (at % 3 ? at - 10 : `word${at}`));
console.log(long.indexOf(0), long.indexOf(-0), long.indexOf("word" + 33), long.indexOf(28, -5), long.includes("word1"));
long[35] = NaN;
delete long[20];
console.log(long.indexOf(NaN), long.includes(NaN), long.indexOf(undefined), long.includes(undefined), long.indexOf(27));
console.log([1, ...long].length, 21 in [1, ...long], 19 in long.slice(1), long.slice(21).join(), long.concat(long)[78]);
const whole = long.slice(0, 20);
console.log([0, ...whole, ...whole].join(), Array.from(whole).length, [0].concat(whole, 1).at(-2));

for (const kind of [Float64Array, Float32Array, Int16Array, Uint32Array]) {
  const odd = [NaN, -0, 0, Infinity, -Infinity];
  const numbers = kind.from({ length: 130 }, (_, at) => (at % 7 ? ((at * 7919) % 211) / 4 - 20 : odd[at % 5]));
  console.log(numbers.toSorted().join(), numbers[1], numbers.sort().findLastIndex((each) => Object.is(each, -0)));
}

const record = { b: 1.5, a: [undefined, () => {}, NaN, -0, [], {}], text: 'é€"\\\n\u0001\ud800😀', none: undefined };
console.log(JSON.stringify(record), JSON.stringify(record, null, 2), JSON.stringify([record.a], null, "€"));
console.log(JSON.stringify([{ 2: 1, 1: 2, x: 3 }]), JSON.stringify([1, , 3]), JSON.stringify([{ toJSON: () => 1 }]));
console.log(JSON.stringify([0.000001, 0.0000001, 123456.789012, 0.1 + 0.2, 999999999.999999, 1e21, -2.5]));

const parsed = JSON.parse('{"a":1,"__proto__":2,"c":3}');
const { c, ...rest } = { ...record, ...parsed };
console.log(Object.keys(rest), c, delete parsed[Object.keys(parsed)[1]], Object.assign({}, parsed));
console.log(Object.assign({ set c(value) { console.log("set", value); } }, parsed).a, { ...{ a: 1, get b() { return 2; } } });
console.log(Object.values({ b: 1, 2: "two", a: 3, 1: "one" }), Object.values(Object.assign({}, parsed, { 0: 0 })));

console.log(2 ** 80 % 1000.5, -1e300 % 7, 1e308 % 1e-300, 5e-324 % 3, 7 % 5e-324, 2 ** 63 % 2 ** 63, -(2 ** 70) % 4);
console.log(["a", "", "zz", "€", undefined].map((text) => [text >= "a", "z" > text, text == "a"].join()));
