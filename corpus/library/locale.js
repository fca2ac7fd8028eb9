const ascii = ["\t", "\n", "\v", "\f", "\r"];
for (let unit = 0x20; unit < 0x7f; unit++) ascii.push(String.fromCharCode(unit));
console.log(JSON.stringify(ascii.reverse().sort((a, b) => a.localeCompare(b)).join("")));

const words = ["", "a", "A", "ab", "aB", "Ab", "AB", "abc", "a b", "a-b", "B", "item10", "item2", "Zoe", "zoo"];
for (const word of words) console.log(words.map((other) => "<=>"[word.localeCompare(other, "en") + 1]).join(""), word);
console.log("undefined".localeCompare(), "1".localeCompare(1));

for (const n of [0, -0, 7, 999, 1000, -1000, 123456, -1234567, 2 ** 53, 1e20]) {
  console.log(n.toLocaleString(), n.toLocaleString("en-US"));
}
