import { execFileSync, execSync, spawnSync } from "node:child_process";
import EventEmitter, { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

class Bell extends EventEmitter {}
const bell = new Bell();
bell.on("ring", (n) => console.log("on", n)).once("ring", (n) => console.log("once", n));
bell.prependListener("ring", function () {
  console.log("first", this === bell);
});
console.log(
  bell.emit("ring", 1),
  bell.emit("ring", 2),
  bell.emit("other"),
  bell.listenerCount("ring"),
  bell.eventNames(),
);
try {
  bell.emit("error", new RangeError("unheard"));
} catch (error) {
  console.log(error.message);
}
process.nextTick(() => bell.removeAllListeners("ring").emit("late", 3, 4));
console.log(await once(bell, "late"));
const controller = new AbortController();
controller.signal.addEventListener("abort", (event) => console.log(event.type, controller.signal.reason.name));
const sleeping = sleep(60000, 0, { signal: controller.signal });
controller.abort();
console.log(await sleeping.catch((error) => [error.name, error.code]), await sleep(1, "woke"));

const child = spawnSync("sh", ["-c", 'cat; echo "$WORD" >&2; exit 3'], {
  input: "in",
  env: { ...process.env, WORD: "w" },
  encoding: "utf8",
});
console.log(child.status, child.signal, child.stdout, child.stderr, spawnSync("/no/such").error.code);
console.log(execFileSync("printf", ["%s", "a b;"]), execSync("pwd", { cwd: "/", encoding: "utf8" }));
try {
  execSync("kill $$");
} catch (error) {
  console.log(error.status, error.signal);
}
process.env.MINE = 1;
console.log(process.env.MINE, process.platform, typeof process.hrtime.bigint(), navigator.language);
process.on("exit", (status) => console.log("exit", status));
