import "./waits.js";
import "./sibling.js";
import * as values from "./values.js";

console.log("main", Object.keys(values), values.count, values[Symbol.toStringTag], Object.isExtensible(values));
values.increment();
console.log(values, Reflect.set(values, "count", 5), import.meta.url.endsWith("/lazy/main.js"), import.meta.main);
const later = import("./later.js");
console.log("asked");
console.log((await later).default, (await import("./later.js")) === (await later), (await import("./values.js")) === values);
for (const load of [() => import("./throws.js"), () => import("./throws.js"), () => import("./absent.js")]) {
  await load().catch((error) => console.log(error.code ?? error.message));
}
await import("./values.js", { with: { type: 1 } }).catch((error) => console.log(error.name));
