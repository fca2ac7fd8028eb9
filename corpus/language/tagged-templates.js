// Each place in the text has one frozen array of strings.
const show = (strings, ...values) => [strings, strings.raw, values];
console.log(show`a${1}\n${[2]}`, show`\u{zz}`, String.raw`\t${3}`);
const strings = (first) => first;
const made = [0, 1].map(() => strings`same`);
console.log(made[0] === made[1], made[0] === strings`same`, Object.isFrozen(made[0]), Object.isFrozen(made[0].raw), Object.keys(made[0]));
const owner = { name: "owner", tag() { return this.name; } };
console.log(owner.tag``, ((first) => (second) => first[0] + second[0])`1``2`);
