// Timers whose order does not depend on the program's speed.
const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
setTimeout((...values) => {
  console.log("first", values);
  queueMicrotask(() => console.log("job between two timers"));
}, 1, "a", "b");
setTimeout(() => console.log("second"), 0);
clearTimeout(setTimeout(() => console.log("cleared"), 1));
clearTimeout(+setTimeout(() => console.log("cleared by number"), 1));
const started = performance.now();
await sleep(30);
console.log(performance.now() - started >= 29);

setImmediate(() => {
  console.log("immediate");
  setImmediate(console.log, "next turn");
});
clearImmediate(setImmediate(() => console.log("cleared")));
setImmediate(console.log, "same turn");
await sleep(40);

let count = 0;
await new Promise((resolve) => {
  const interval = setInterval(function () {
    console.log("interval", ++count, this === interval);
    if (count === 3) resolve(clearInterval(interval));
  }, 2);
});
console.log(setTimeout(() => console.log("never"), 100000).unref().hasRef());
