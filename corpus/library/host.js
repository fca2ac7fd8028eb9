// The process, files, threads and the streams.
import { readFileSync, writeFileSync } from "node:fs";

function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

table("process",
  () => [process.argv.length, typeof process.argv[1], process.argv === process.argv, `${process}`],
  () => process.stdout.write("written, "), () => process.stderr.write(""),
);
table("readFileSync",
  () => readFileSync("/dev/null", "utf8"), () => readFileSync("/dev/null", { encoding: "utf-8" }),
  () => failure(() => readFileSync("/dev/null/below", "utf8")), () => failure(() => readFileSync("/", "utf8")),
  () => failure(() => readFileSync("/no/such/file", "UTF-8")),
);
table("writeFileSync", () => writeFileSync("/dev/null", "text"), () => failure(() => writeFileSync("/no/such/file", "", "utf8")));
table("synchronized",
  () => synchronized(table, () => synchronized(table, () => 1)), () => synchronized("text", () => 1), () => synchronized({}, 1),
);
table("parallel",
  ...[0, -1, NaN, 2.5, "2"].map((count) => () => {
    const done = [0, 0, 0, 0];
    parallel(count, (i) => (done[i] = 1));
    return done;
  }),
  () => parallel(0), () => parallel(1),
);

function failure(action) {
  try {
    action();
  } catch (error) {
    return [error instanceof Error, { ...error }];
  }
}

println();
println(undefined);
println("one", "ignored");
console.info("info", 1);
console.debug("debug", 2);
console.warn("not on standard output");
console.error("not on standard output");
console.assert(true, "nowhere");
try {
  process.exit(3);
} finally {
  console.log("never");
}
