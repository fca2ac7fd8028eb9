// typescript 7.1.2: leaves a for await over an array one job early.
// https://tc39.es/ecma262/#sec-asynciteratorclose
async function f() {
  for await (const a of [0]) break;
  console.log("left");
}
f();
Promise.resolve().then(() => {}).then(() => console.log(2)).then(() => console.log(3));
