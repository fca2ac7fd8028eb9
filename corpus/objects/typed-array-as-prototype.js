// A typed array answers for every number, also to the objects that inherit from it.
const heir = Object.create(new Uint8Array([5, 6]));
for (const key of [1, 7, -1, 1.5, "name"]) {
  heir[key] = 9;
  console.log(key, heir[key], key in heir, Object.keys(heir));
}
const list = Object.setPrototypeOf([], new Uint8Array(1));
for (const index of [0, 1]) list[index] = 4;
console.log(Object.keys(list), list.length);
