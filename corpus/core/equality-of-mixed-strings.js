// Strings of one length are told apart with and without their hashes, and from values that are no strings.
const built = (...parts) => parts.join("");
const hashed = built("lo", "ad");
new Set().add(hashed);
const values = ["load", "save", built("lo", "ad"), built("sa", "ve"), hashed, "l", "", undefined, null, true, {}];
for (const left of values) {
  const row = values.map((right) => +(left === right)).join("");
  console.log(row, left === "load", "save" === left, left === "l", left !== "", left === hashed);
}
