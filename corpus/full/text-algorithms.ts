// Searching, compressing and enciphering text.
function findAll(text: string, pattern: string): number[] {
  const joined = `${pattern}\0${text}`;
  const border = new Int32Array(joined.length);
  const matches: number[] = [];
  for (let i = 1, length = 0; i < joined.length; i++) {
    while (length > 0 && joined[i] !== joined[length]) length = border[length - 1];
    if (joined[i] === joined[length]) length++;
    border[i] = length;
    if (length === pattern.length) matches.push(i - 2 * length);
  }
  return matches;
}

type Huffman = { weight: number } & ({ symbol: string } | { branches: [Huffman, Huffman] });

function huffmanCodes(text: string): Map<string, string> {
  const weights: Record<string, number> = {};
  for (const symbol of text) weights[symbol] = (weights[symbol] || 0) + 1;
  const forest: Huffman[] = Object.keys(weights).map((symbol) => ({ symbol, weight: weights[symbol] }));
  while (forest.length > 1) {
    const [a, b] = forest.sort((x, y) => (x.weight > y.weight ? 1 : -1)).splice(0, 2);
    forest.push({ weight: a.weight + b.weight, branches: [a, b] });
  }
  const codes = new Map<string, string>();
  (function walk(tree: Huffman, code: string) {
    if ("symbol" in tree) codes.set(tree.symbol, code);
    else tree.branches.forEach((branch, bit) => walk(branch, code + bit));
  })(forest[0], "");
  return codes;
}

enum Direction {
  Encode = 1,
  Decode = -1,
}

function vigenere(text: string, key: string, direction: Direction): string {
  let used = 0;
  return Array.from(text, (letter) => {
    if (letter.toLowerCase() === letter.toUpperCase()) return letter;
    const base = (letter === letter.toUpperCase() ? "A" : "a").charCodeAt(0);
    const shift = parseInt(key[used++ % key.length], 36) - 10;
    return String.fromCharCode(base + ((letter.charCodeAt(0) - base + direction * shift + 26) % 26));
  }).join("");
}

function fnv1a(text: string): string {
  const hash = [...text].reduce((state, letter) => Math.imul(state ^ letter.codePointAt(0)!, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

const sentence = "She sells sea shells, and the shells she sells are sea shells.";
console.log(findAll(sentence, "ells"), sentence.lastIndexOf("ells"));

const codes = huffmanCodes(sentence.toLowerCase());
const bits = [...sentence.toLowerCase()].map((symbol) => codes.get(symbol)).join("");
console.log(codes, `${((bits.length / (8 * sentence.length)) * 100).toFixed(1)}%`);

const secret = vigenere(sentence, "lemon", Direction.Encode);
console.log(Direction[Direction.Encode], secret, vigenere(secret, "lemon", Direction.Decode) === sentence, fnv1a(secret));

const words = "listen google silent enlist banana tinsel gogole".split(" ");
console.log(Object.groupBy(words, (word) => word.split("").sort().join("")));
