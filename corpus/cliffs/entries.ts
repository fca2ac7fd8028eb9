// Object.entries and its kin, on records and on a dictionary.
const records = Array.from({ length: 1000 }, (_, i) => ({ id: i, width: i % 7, height: i % 11, depth: i % 13 }));
const counts: Record<string, number> = {};
for (let i = 0; i < 500; i++) counts[`key${i}`] = i;
let total = 0;
for (let r = 0; r < 1000; r++) {
  for (const record of records) {
    for (const [key, value] of Object.entries(record)) total += key.length * value;
    total += Object.values(record).length;
  }
  total += Object.fromEntries(Object.entries(counts).map(([key, value]) => [key, value + r])).key7;
}
console.log(total);
