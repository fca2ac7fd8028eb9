// Mistakes with patterns, dates, buffers and promises, on the marked lines.
const found = /a(b)/.exec("ab");
console.log(found[1]); // error
console.log("ab".match(/b/)?.index, /a/.tests("a")); // error
const year: string = new Date().getFullYear(); // error
new DataView(new ArrayBuffer(4)).setInt8(0); // error
async function count(): Promise<number> {
  return 1;
}
async function main(): Promise<void> {
  const forgotten: number = count(); // error
  const text: string = await count(); // error
  console.log(count().toFixed(), forgotten, text, year); // error
}
main();
