// Strings that share storage, built in every way, against arrays of units built the plain way.
let seed = 7;
const random = (limit) => (seed = (seed * 16807) % 2147483647) % limit;

const pool = ["", "a", "é", "€", "\ud83d", "x".repeat(39), "y".repeat(41), "z".repeat(600)].map((text) => ({
  text,
  units: Array.from({ length: text.length }, (_, i) => text.charCodeAt(i)),
}));
const agrees = ({ text, units }) => text.length === units.length && units.every((unit, i) => text.charCodeAt(i) === unit);

let wrong = 0;
for (let step = 0; step < 300; step++) {
  const left = pool[random(3) === 0 ? random(pool.length) : pool.length - 1];
  const right = pool[random(random(4) === 0 ? pool.length : 7)];
  if (left.text.length + right.text.length > 700 || random(6) === 0) {
    const start = random(left.text.length + 1);
    const end = random(2) === 0 ? left.text.length : start + random(left.text.length - start + 1);
    pool.push({ text: left.text.substring(start, end), units: left.units.slice(start, end) });
  } else {
    pool.push({ text: left.text + right.text, units: left.units.concat(right.units) });
  }
  if (random(8) === 0 && !agrees(pool[random(pool.length)])) wrong++;
}
console.log(wrong, pool.every(agrees));

// Two strings that grow from one stem must not see each other.
let stem = "s".repeat(45);
stem += "t";
const [first, second] = [stem + "1", stem + "2"];
console.log(first.slice(-3), second.slice(-3), (first + "€").slice(-3), (first + "3").slice(-3));

// A wide string and a narrow one with the same units are the same key.
const wide = ("€" + "k".repeat(30)).substring(1);
const narrow = "k".repeat(30);
console.log(wide === narrow, wide < narrow, new Set([wide, narrow]).size, { [wide]: 1 }[narrow], narrow.indexOf(wide));

console.log("ßǆŉÿµ".toUpperCase(), "ΟΔΟΣ ΣΑΣ İ".toLowerCase(), "a\ud800b".toUpperCase().charCodeAt(1));
