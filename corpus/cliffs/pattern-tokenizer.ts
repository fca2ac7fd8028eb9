// A sticky pattern with one group for each kind of token.
const TOKEN = /\s+|(\d+(?:\.\d+)?)|([A-Za-z_]\w*)|("(?:[^"\\]|\\.)*")|([-+*\/=<>!]=?|[(){};,.])/y;
let source = "";
for (let i = 0; i < 4000; i++) source += `if (count_${i} >= ${i}.5) { print("line \\"${i}\\"", total.of(${i % 9})); }\n`;
const counts = [0, 0, 0, 0, 0];
for (let round = 0; round < 40; round++) {
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(source); found !== null; found = TOKEN.exec(source)) {
    counts[found[1] ? 1 : found[2] ? 2 : found[3] ? 3 : found[4] ? 4 : 0] += found[0].length;
  }
}
console.log(counts.join());
