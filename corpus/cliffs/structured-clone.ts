const state = {
  users: Array.from({ length: 200 }, (_, i) => ({ id: i, name: `user ${i}`, tags: ["a", "b"], place: { x: i, y: -i } })),
  settings: { theme: "dark", sizes: [1, 2, 3] },
};
let total = 0;
for (let r = 0; r < 2000; r++) total += structuredClone(state).users[r % 200].place.x;
console.log(total);
