// A store past the end of a typed array converts its value, whatever the receiver.
const noisy = (name) => ({ valueOf: () => (console.log(name), 1) });
const typed = new Float32Array(1);
new Proxy(typed, {})[3] = noisy("proxy");
new Proxy(typed, {})["1.5"] = noisy("fraction");
const heir = Object.create(typed);
heir[3] = noisy("heir");
heir[-1] = noisy("negative");
heir[0] = noisy("inside");
console.log(Reflect.set(typed, 3, noisy("reflected"), {}), Reflect.set(typed, "-0", noisy("primitive"), 1), Object.keys(heir));
try {
  Object.create(new BigInt64Array(1))[2] = 1;
} catch (error) {
  console.log(error.name);
}
