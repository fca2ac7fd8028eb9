console.log(process.exitCode);
process.exitCode = 7;
console.log(process.exitCode);
process.exitCode = null;
console.log(process.exitCode);
try {
  process.exitCode = 259;
} finally {
  console.log("the program runs on");
}
