// babel 8.1.9: accepts a primitive from an iterator's next. With a rest element, this never ends.
// https://tc39.es/ecma262/#sec-iteratornext
try {
  const [a] = { [Symbol.iterator]: () => ({ next: () => 1 }) };
  console.log(a);
} catch (error) {
  console.log(error.name);
}
