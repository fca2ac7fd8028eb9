let count = 0;
console.log("counter runs", module.loaded, require.main === module, __filename.endsWith("counter.cjs"));
exports.increment = () => ++count;
