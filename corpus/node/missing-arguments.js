// Functions from the web's standards tell a missing argument from `undefined`, and Node's errors have a code.
const query = new URLSearchParams("undefined=1");
const target = new EventTarget();
const calls = {
  structuredClone: (...values) => structuredClone(...values),
  atob: (...values) => atob(...values),
  btoa: (...values) => btoa(...values),
  URL: (...values) => new URL(...values),
  canParse: (...values) => URL.canParse(...values),
  parse: (...values) => URL.parse(...values),
  Event: (...values) => new Event(...values).type,
  addEventListener: (...values) => target.addEventListener(...values),
  removeEventListener: (...values) => target.removeEventListener(...values),
  queueMicrotask: (...values) => queueMicrotask(...values),
  setTimeout: (...values) => setTimeout(...values),
  setImmediate: (...values) => setImmediate(...values),
  nextTick: (...values) => process.nextTick(...values),
  on: (...values) => process.on("exit", ...values),
};
for (const name of ["get", "getAll", "has", "delete", "set", "append"]) calls[name] = (...values) => query[name](...values);

function outcome(call) {
  try {
    return call();
  } catch (error) {
    return `${error.name} ${error.code}`;
  }
}
for (const [name, call] of Object.entries(calls)) {
  console.log(name, outcome(call), outcome(() => call(undefined)));
}
console.log(outcome(() => structuredClone()), outcome(() => target.dispatchEvent()), `${query}`);
