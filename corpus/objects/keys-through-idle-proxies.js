// A proxy without traps for its keys shows the enumerable ones of its target, also if that is a built-in.
const hiding = Object.defineProperty({ shown: 1 }, "hidden", { value: 2 });
Object.setPrototypeOf(hiding, { hidden: 3, far: 4 });
for (const target of [Object.prototype, Object.getPrototypeOf(0), Array.prototype, hiding]) {
  const proxy = new Proxy(new Proxy(target, {}), { get: () => 0 });
  const visited = [];
  for (const key in { __proto__: proxy, own: 1 }) visited.push(key);
  for (const key in proxy) visited.push(key);
  console.log(visited, Object.keys(proxy));
}
