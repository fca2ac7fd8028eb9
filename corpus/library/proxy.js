// Proxy and Reflect.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

/** The traps that an operation springs, in order. */
function traced(target, operate) {
  const log = [];
  const trap = (name) => (...all) => {
    log.push(typeof all[1] === "string" || typeof all[1] === "symbol" ? `${name} ${String(all[1])}` : name);
    return Reflect[name](...all);
  };
  operate(new Proxy(target, new Proxy({}, { get: (_, name) => trap(name) })));
  return log.join(", ");
}
const lying = (name, result) => new Proxy(Object.freeze({ a: 1 }), { [name]: () => result });
const revoked = (target) => { const { proxy, revoke } = Proxy.revocable(target, {}); revoke(); return proxy; };

table("traps",
  () => traced({ a: 1 }, (p) => { p.a++; delete p.a; "a" in p; p[0] = 1; }),
  () => traced({ a: 1, [Symbol.iterator]: 2 }, (p) => ({ ...p })),
  () => traced({ a: 1, b: 2 }, Object.entries),
  () => traced({ a: 1 }, (p) => { for (const key in p); }),
  () => traced({ a: 1, b: 2 }, (p) => { for (const key in p) p[key] && delete p.b; }),
  () => traced({ a: 1 }, Object.freeze),
  () => traced({}, (p) => { Object.create(p).a = 1; Object.create(p) instanceof Array; }),
  () => traced([1], JSON.stringify),
  () => traced([1], (p) => [...p]),
  () => traced([1, , 3], (p) => p.map((x) => x)),
  () => traced([1, 2], (p) => p.splice(0, 1)),
  () => traced([1, , 3, ,], (p) => p.reverse()),
  () => traced(function () {}, (p) => { p(); new p(); p.bind(); }),
  () => traced(class {}, (p) => new (class extends p {})()),
  () => traced({}, (p) => new (class extends function () { return p; } { field = 1; #secret = 2; })()),
);
table("invariants",
  () => lying("get", 2).a,
  () => lying("get", 2).b,
  () => { lying("set", true).a = 2; },
  () => { lying("set", false).b = 2; },
  () => "a" in lying("has", false),
  () => delete lying("deleteProperty", true).a,
  () => Reflect.ownKeys(lying("ownKeys", [])),
  () => Reflect.ownKeys(lying("ownKeys", ["a", "b"])),
  () => Reflect.ownKeys(new Proxy({}, { ownKeys: () => ["a", "a"] })),
  () => Reflect.getPrototypeOf(lying("getPrototypeOf", null)),
  () => Reflect.isExtensible(lying("isExtensible", true)),
  () => Reflect.getOwnPropertyDescriptor(lying("getOwnPropertyDescriptor", undefined), "a"),
  () => Reflect.defineProperty(lying("defineProperty", true), "b", {}),
  () => new (new Proxy(class {}, { construct: () => 1 }))(),
);
table("kinds",
  () => [typeof new Proxy(() => {}, {}), Array.isArray(new Proxy([], {})), "prototype" in Proxy, typeof revoked(class {})],
  () => new (new Proxy(() => {}, {}))(),
  () => new Proxy(new Map(), {}).size,
  () => revoked({}).a,
  () => Array.isArray(revoked([])),
  () => { const { proxy, revoke } = Proxy.revocable(function () {}, { get: () => revoke() }); return new proxy(); },
  () => Proxy({}, {}),
  () => new Proxy({}, null),
);
table("Reflect",
  () => [Reflect.get({ get a() { return this; } }, "a", 1), Reflect.has([], "map"), Reflect.apply(Math.max, null, { length: 1, 0: 4 })],
  () => { const receiver = {}; return [Reflect.set({}, "a", 1, receiver), receiver, Reflect.set({}, "a", 1, 2)]; },
  () => [Reflect.deleteProperty([], "length"), Reflect.defineProperty(Object.freeze({}), "a", {})],
  () => Reflect.construct(Map, [], class Other {}) instanceof Map,
  () => Reflect.construct(Object, [], () => {}),
  () => Reflect.ownKeys(1),
);
