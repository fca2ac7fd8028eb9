// `node:timers`.

const timeout = setTimeout;
const interval = setInterval;
const immediate = setImmediate;
const stopTimeout = clearTimeout;
const stopInterval = clearInterval;
const stopImmediate = clearImmediate;

export { timeout as setTimeout, interval as setInterval, immediate as setImmediate };
export { stopTimeout as clearTimeout, stopInterval as clearInterval, stopImmediate as clearImmediate };
export * as promises from "./timers-promises.ts";
