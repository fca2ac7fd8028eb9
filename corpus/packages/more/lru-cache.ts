import { LRUCache } from "lru-cache";
const c = new LRUCache({ max: 3, ttl: 100000 });
for (const k of "abcad") c.set(k, k.charCodeAt(0));
console.log([...c.entries()], c.has("b"));
