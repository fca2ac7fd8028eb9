// The globals that Node also offers as modules, and a file read through `toString`.
import { readFileSync } from "fs";
import { performance as clock } from "node:perf_hooks";
import host, { argv, stdout } from "node:process";

function report(process) {
  stdout.write(`${process} ${argv.length}\n`);
}
report("arguments:");
console.log(host === process, clock === performance, clock.now() >= 0);
console.log(readFileSync(0).toString().split("\n"));
