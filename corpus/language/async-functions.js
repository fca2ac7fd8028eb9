// Async functions, promises and the order of their jobs.
const log = [];
const note = (label) => (value) => void log.push(`${label} ${value instanceof Error ? value.name : JSON.stringify(value)}`);
async function scene(name, start) {
  let ticks = Promise.resolve();
  for (let tick = 0; tick < 9; tick++) ticks = ticks.then(() => log.push(tick));
  start();
  await ticks;
  console.log(name, log.splice(0).join(" "));
}
const thenable = { then: (resolve) => resolve("thenable") };

await scene("returns", () => {
  (async () => 1)().then(note("value"));
  (async () => Promise.resolve(2))().then(note("promise"));
  (async () => await Promise.resolve(3))().then(note("awaited"));
  (async () => await thenable)().then(note("adopted"));
  (async ({ missing }) => missing)().catch(note("parameter"));
});
await scene("methods", () => {
  Promise.reject(1).then(note("skipped")).catch(note("caught")).finally(note("finally"));
  Promise.resolve(2).finally(() => Promise.reject(3)).catch(note("replaced"));
  Promise.try((a, b) => a + b, 1, 2).then(note("try"));
  new Promise((resolve) => { resolve(1); resolve(2); throw 3; }).then(note("first"));
  const self = Promise.resolve().then(() => self);
  self.catch(note("cycle"));
  queueMicrotask(() => log.push("microtask"));
});
await scene("combinators", () => {
  Promise.all([1, thenable, Promise.resolve(3)]).then(note("all"));
  Promise.all([Promise.reject(1), Promise.reject(2)]).catch(note("all"));
  Promise.allSettled(new Set([1, Promise.reject(2)])).then(note("settled"));
  Promise.any([Promise.reject(1), 2]).then(note("any"));
  Promise.any([Promise.reject(1)]).catch((error) => log.push(error.errors));
  Promise.race([thenable, 2]).then(note("race"));
  Promise.all(5).catch(note("not iterable"));
});

async function* source() {
  try {
    log.push(`got ${yield 1}`);
    yield Promise.resolve(2);
    yield* [3, Promise.resolve(4)];
    return 5;
  } finally {
    await null;
    log.push("closed");
  }
}
await scene("queued requests", () => {
  const generator = source();
  for (const sent of "abcdef") generator.next(sent).then(note(sent));
});
await scene("the rest", () => {});
await scene("early endings", () => {
  source().return(thenable).then(note("return"));
  source().throw(1).catch(note("throw"));
  const started = source();
  started.next();
  started.return(7).then(note("started"));
});
await scene("for await", async () => {
  for await (const value of source()) if (log.push(`value ${value}`) && value === 2) break;
  log.push("after");
});
await scene("for await of an array", async () => {
  try {
    for await (const value of [1, Promise.reject(2)]) log.push(`value ${value}`);
  } catch (error) {
    log.push(`caught ${error}`);
  }
});
async function* outer() {
  try {
    return yield* source();
  } catch (error) {
    yield `outer ${error}`;
  }
}
for await (const value of outer()) console.log(value);
const delegating = outer();
console.log(await delegating.next(), await delegating.throw("t"), await Array.fromAsync(outer(), (value) => value * 2));

const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(new Promise(() => {}), Promise.resolve({ a: [1] }), rejected, [[[Promise.resolve(1)]]]);
