// Any word can be a key of an array, also one that the library reads.
const counts = [];
for (const word of "a cons+tructor b a".replace("+", "").split(" ")) {
  counts[word] = Object.hasOwn(counts, word) ? counts[word] + 1 : 1;
}
console.log(Object.entries(counts), counts.length);
