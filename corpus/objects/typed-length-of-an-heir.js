// An heir of a typed array meets the getter of `length`, which refuses it.
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};
const parents = [new Float32Array(2), new Uint8Array(3), new Int16Array(4), [1], { length: 5 }];
for (const parent of parents) {
  const heir = { __proto__: parent };
  console.log(attempt(() => heir.length), attempt(() => heir[["len", "gth"].join("")]), "length" in heir);
  console.log(attempt(() => (heir.length = 7)), Reflect.get(heir, "length", new Uint8Array(9)));
}
console.log(attempt(() => Object.create(new Uint8Array(1)).length));
