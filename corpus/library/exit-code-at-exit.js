process.exitCode = 4;
process.exit();
console.log("never");
