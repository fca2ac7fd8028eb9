// What strings do with patterns, and what that does to `lastIndex`.
const text = "one 2 three 45";
console.log(text.match(/\d+/), text.match(/\d*/g), text.match(/x/g), text.match("t.r"), text.search(/\d/), text.search("z"));
console.log([...text.matchAll(/(?<digit>\d)(\d)?/g)].map((match) => [match.index, match.groups.digit, match[2]]));
for (const template of ["<$&>", "$2$1$3$0$01$10", "$`|$'", "$<word>$<none>$<", "$$$"]) {
  console.log(text.replace(/(?<word>[a-z]+) (\d)/, template), text.replaceAll(/(e)/g, template), text.replace("2", template));
}
for (const pattern of [/e/g, /(e)(x)?/, /(?<first>.)(.)(.)/y, /(?:)/gu]) console.log("e😀e".replace(pattern, (...values) => JSON.stringify(values)));
console.log(text.split(/\s/), text.split(/(\d)/, 4), "😀b".split(/(?:)/u), "".split(/x/), "".split(/(?:)/), "ab".split(/a*?/), "a,b".split(/,/y));

const token = /\s*(\w+)/y;
for (let match; (match = token.exec(text)); ) console.log(match[1], token.lastIndex);
const global = /e/g;
console.log(global.test(text), global.lastIndex, global.test("e"), global.lastIndex, Object.keys(global));

const spied = /o/g;
let turns = 0;
spied.exec = (subject) => (turns++ < 2 ? Object.assign([subject[turns]], { index: turns }) : null);
console.log(text.replace(spied, "[$&]"), spied.test(text), structuredClone(/a/gi), `${/a\/b/m}`);
