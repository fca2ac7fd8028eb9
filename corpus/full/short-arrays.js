// Arrays on either side of the room that inline code gives them, and tests of their elements.
const kept = [];
function sized(length) {
  const made = new Array(length);
  const holes = [0, length - 1, length].map((index) => index in made);
  made.push("end");
  made[0] ??= { length };
  kept.push(made);
  return holes;
}
function opened(first, rest) {
  return [first, ...rest];
}
function local(count) {
  const items = [];
  for (let i = 0; i < count; i++) items.push({ i });
  return count < 2 ? count : items[0].i + items[count - 1].i + local(count - 1) + items.length;
}
for (let length = 0; length < 12; length++) {
  const rest = Array.from({ length }, (_, index) => [index]);
  console.log(sized(length).join(), opened("first", rest).join(""), rest.slice(1).length, local(length));
}
console.log(kept.slice(0, 7));

function present(row, index) {
  const before = index in row;
  row.pop();
  return (before ? "was" : "was not") + (index in row ? ", is" : ", is not");
}
const sparse = [];
sparse[1e6] = 1;
sparse[5] = 1;
for (const index of [0, 1, 2, 3, 5, -1, 0.5]) console.log(present([1, , 3], index), "|", present(sparse, index));

// A test of a sum bounds the counter only if the step rises.
function bounded(value) {
  const x = value & 7;
  return [x + 2 < 5 ? x < 3 : "out", x - 2 < 3 ? x < 3 : "out", x + 0 <= 3 ? x === 3 : "out", x + 0.5 < 3 ? x : "out"];
}
for (let value = 0; value < 7; value++) console.log(...bounded(value));
