const object = { self() { return this; }, inner: { key: 1 } };
const nothing = null;
const key = () => (console.log("key"), "key");
console.log((object?.self)() === object, delete object?.inner[key()], delete nothing?.[key()], object.inner);
try {
  (nothing?.self)(console.log("argument"));
} catch (error) {
  console.log(error.name);
}
