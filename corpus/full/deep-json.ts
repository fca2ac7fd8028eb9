const depth = 400000;
const text = '{"next":['.repeat(depth) + "null" + "]}".repeat(depth);
let node = JSON.parse(text),
  seen = 0;
while (node !== null) {
  node = node.next[0];
  seen++;
}
console.log(seen);
try {
  JSON.parse("[".repeat(depth));
} catch (e) {
  console.log((e as Error).name);
}
