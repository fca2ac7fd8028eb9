// The methods of strings.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const positions = [undefined, NaN, -Infinity, -7, -1, -0, 1.9, "2", 5, 6, Infinity];
const each = (method) => () => positions.map((position) => `${method(position)}`).join("|");
const text = "abcabc";

table("String",
  () => [String(), String(undefined), String(-0), String([1, [2]]), String({ toString: () => 1, valueOf: () => 2 })],
  () => [String.fromCharCode(), String.fromCharCode(65.9), String.fromCharCode(65536 + 66, "67", -65468)],
  () => [String.fromCodePoint(), String.fromCodePoint(97, 0x1f600, "98"), String.fromCodePoint(-0).length],
  ...[-1, 1.5, 0x110000, NaN].map((point) => () => String.fromCodePoint(point)),
  () => ["a".toString(), "a".valueOf(), "a".concat(), "a".concat(1, null, [2, 3]), "".slice.call(1234, 1, 3)],
  () => "".toString.call(1), () => "".trim.call(null),
);
table("index",
  each((i) => text.at(i)), each((i) => text.charAt(i)), each((i) => text.charCodeAt(i)), each((i) => text.codePointAt(i)),
  () => [0, 1, 2, 3].map((i) => "😀\ud800".codePointAt(i)), () => [..."a😀\udc00\ud800"].map((unit) => unit.length),
);
table("search",
  each((i) => text.indexOf("c", i)), each((i) => text.indexOf("", i)), each((i) => text.lastIndexOf("a", i)),
  each((i) => text.lastIndexOf("", i)), each((i) => text.includes("ab", i)), each((i) => text.startsWith("c", i)),
  each((i) => text.endsWith("ab", i)), each((i) => text.endsWith("c", i)),
  () => ["undefined".indexOf(), "a1".includes(1), "a".startsWith("ab"), "".endsWith(""), "a".lastIndexOf("ab")],
);
table("part",
  each((i) => text.slice(i)), each((i) => text.slice(1, i)), each((i) => text.substring(i)), each((i) => text.substring(3, i)),
  each((i) => text.substr(i)), each((i) => text.substr(-4, i)),
);
table("pad",
  each((i) => "x".padStart(i === Infinity ? 0 : i, "abc")), each((i) => "x".padEnd(i === Infinity ? 0 : i)),
  () => ["x".padStart(3, 0), "x".padEnd(Infinity, ""), "x".padEnd(3, null)], () => "x".padStart(Infinity),
);
table("repeat",
  () => ["ab".repeat(0), "ab".repeat(5), "ab".repeat(2.9), "ab".repeat(), "a".repeat(-0.5), "".repeat(2 ** 40)],
  () => "a".repeat(-1), () => "".repeat(Infinity), () => "a".repeat(2 ** 30),
);
table("replace",
  () => [text.replace("b", "X"), text.replace("x", "X"), text.replace("", "X"), text.replace("b"), "a1".replace(1, 2)],
  () => ["$$", "$&", "$`", "$'", "$1", "$<", "$", "$$&"].map((pattern) => "abc".replace("b", pattern)).join(" "),
  () => [text.replaceAll("b", "[$`]"), "aaa".replaceAll("aa", "b"), "ab".replaceAll("", "-"), "".replaceAll("", "-")],
  () => [text.replace("b", (...values) => values), text.replaceAll("c", (_, at) => at + "$&")],
);
table("split",
  () => ["a,b,,".split(","), "a--b".split("--"), "abc".split(""), "abc".split(), "aundefinedb".split(undefined)],
  () => ["".split(""), "".split(","), "a".split("a"), "a1b".split(1), "😀".split("").length],
  () => [0, 2, -1, 2 ** 32 + 1, null].map((limit) => "a b c".split(" ", limit)), () => ["abc".split("", 2), "a".split(undefined, 0)],
);
table("trim",
  () => [" a b ".trim(), " a ".trimStart(), " a ".trimEnd(), " a ".trimLeft(), " a ".trimRight(), "  ".trim()],
  () => [..."\t\n\v\f\r\u00a0\u1680\u2000\u200a\u2028\u2029\u202f\u205f\u3000\ufeff\u0085\u180e\u200b\0"].map((c) => c.trim().length).join(""),
);
table("case", () => ["aZé1ß".toUpperCase(), "AzÉ1".toLowerCase(), "ΟΔΟΣ Σ".toLowerCase(), "İ".toLowerCase().length, "𐐨".toUpperCase()]);
table("well-formed", () => ["a😀", "\ud800", "a\udc00\ud800b"].map((s) => [s.isWellFormed(), s.toWellFormed()]));
