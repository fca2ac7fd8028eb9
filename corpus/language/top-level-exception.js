// A few jobs still run after an exception at the top level.
let chain = Promise.resolve();
for (let turn = 0; turn < 9; turn++) chain = chain.then(() => console.log(turn));
throw new Error("at the top");
