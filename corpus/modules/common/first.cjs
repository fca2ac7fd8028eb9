exports.early = 1;
const second = require("./second.cjs");
exports.late = 2;
console.log(second(), require("./second.cjs") === second, require("./settings.json").list, require("./counter.cjs").increment());
console.log(require("./modern.js").twice(2), require("./modern.js").default, require("node:path").posix.sep);
try {
  require("./absent.cjs");
} catch (error) {
  console.log(error.code);
}
return;
console.log("not reached");
