// Each way to copy an array.
const numbers = Array.from({ length: 1000 }, (_, i) => i * 1.5);
const words = numbers.map((n) => `w${n}`);
let total = 0;
for (let r = 0; r < 60000; r++) {
  const spread = [...numbers, r];
  const joined = words.concat(words.slice(r % 500));
  const listed = Array.from(numbers);
  total += spread[r % 1001] + joined[r % 1500].length + listed.slice(10, 900)[r % 890];
}
console.log(total);
