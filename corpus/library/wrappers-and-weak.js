// Wrapped primitives, weak collections, and the rarer errors.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const key = {};

table("wrappers",
  () => [typeof new Number(1), new Number(1) + 1, !new Boolean(false), new String("a") == "a", Object(1) instanceof Number],
  () => [Object.getOwnPropertyNames(new String("ab")), new String("ab")[1], [...new String("ab")], new Number(1.5).toFixed(0)],
  () => { new String("a")[0] = "b"; },
  () => [Number.prototype.valueOf(), String.prototype.toString(), Boolean.prototype.valueOf()],
  () => Number.prototype.valueOf.call(new String("1")),
  () => Number.prototype.valueOf.call(Object.create(new Number(1))),
  () => JSON.stringify({ a: new Number(1), b: [new String("s"), new Boolean(true)] }, [new String("b")], new Number(1)),
  () => [Array.prototype.map.call("ab", (unit, _, all) => unit + typeof all), Object.assign(1, { a: 2 })],
  () => [String.raw({ raw: ["a", "b"] }, 1, 2), [1234, "a", null].toLocaleString(), "A".toLocaleLowerCase()],
);
table("weak",
  () => { const map = new WeakMap([[key, 1]]); return [map.get(key), map.has({}), map.get(1), map.delete(key), map.has(key)]; },
  () => { const set = new WeakSet([Symbol.iterator]).add(Object.freeze(key)); return [set.has(key), set.has(Symbol.iterator)]; },
  () => new WeakMap().set(1, 1),
  () => new WeakSet([Symbol.for("registered")]),
  () => WeakMap.prototype.has.call(new WeakSet(), key),
  () => new WeakRef(key).deref() === key,
  () => { const registry = new FinalizationRegistry(() => {}); registry.register({}, 1, key); return [registry.unregister(key), registry.unregister(key)]; },
);
table("errors",
  () => { const error = new AggregateError(new Set([1]), "m", { cause: 2 }); return [Reflect.ownKeys(error), error.errors, `${error}`]; },
  () => [EvalError("e") instanceof Error, new URIError().name, Error.isError(new TypeError()), Error.isError(Error.prototype)],
);
