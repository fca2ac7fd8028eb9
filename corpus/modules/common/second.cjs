const first = require("./first.cjs");
console.log("in a cycle", first);
module.exports = () => first.late;
