// Whatever fails, `Array.fromAsync` closes the iterator, and that takes its ticks.
const steps = {
  rejects: () => Promise.reject("step"),
  throws() {
    throw "next";
  },
  "is a primitive": () => 3,
  "has no value": () => ({
    get value() {
      throw "value";
    },
  }),
  "has a rejected value": () => ({ value: Promise.reject("rejected") }),
  "is mapped": () => ({ value: 1 }),
};
for (const key of [Symbol.asyncIterator, Symbol.iterator]) {
  for (const [name, next] of Object.entries(steps)) {
    if (key === Symbol.iterator && name === "rejects") continue;
    let [closings, ticks] = [0, 0];
    const iterable = { [key]: () => ({ next, return: () => ({ value: closings++ }) }) };
    const count = () => ++ticks < 20 && queueMicrotask(count);
    count();
    try {
      await Array.fromAsync(iterable, async (value) => Promise.reject(`mapper of ${await value}`));
    } catch (error) {
      console.log(key, name, error.name ?? error, closings, ticks);
    }
    await new Promise((resolve) => setImmediate(resolve));
  }
}

// An ordinary iterator in the place of an async one is closed when its own step fails.
for (const [name, step] of Object.entries(steps).slice(1, -1)) {
  let closings = 0;
  const iterable = (methods) => ({ [Symbol.iterator]: () => ({ next: () => ({}), return: () => ({ value: closings++ }), ...methods }) });
  try {
    for await (const value of iterable({ next: step })) console.log(value);
  } catch {}
  const delegating = (async function* () {
    yield* iterable({ throw: step });
  })();
  await delegating.next();
  await delegating.throw().catch(() => console.log(name, closings));
}
