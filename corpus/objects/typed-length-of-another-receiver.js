// The `length` of a typed array is a getter, which looks at its receiver.
const array = new Uint8Array(3);
for (const receiver of [array, new Int16Array(5), new Proxy(array, {}), {}, 1]) {
  try {
    console.log(Reflect.get(array, "length", receiver), receiver.length);
  } catch (error) {
    console.log(error.name);
  }
}
try {
  console.log(new Proxy(array, {}).length);
} catch (error) {
  console.log(error.name);
}
