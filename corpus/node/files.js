import fs from "node:fs";
import { mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const folder = fs.mkdtempSync(join(tmpdir(), "files-"));
process.chdir(folder);
function attempt(run) {
  try {
    console.log(run());
  } catch (error) {
    console.log(error.code, error.syscall, error.errno, error.message);
  }
}
fs.mkdirSync("a/b", { recursive: true });
fs.writeFileSync("a/x.txt", "one\r\ntwo\n");
fs.appendFileSync("a/x.txt", Buffer.from("três"));
fs.symlinkSync("x.txt", "a/link");
fs.copyFileSync("a/x.txt", "a/b/y.txt");
console.log(fs.readdirSync("a"), fs.readdirSync("a", { recursive: true }).sort(), fs.readlinkSync("a/link"));
console.log(
  fs
    .readdirSync("a", { withFileTypes: true })
    .map((it) => [it.name, it.isFile(), it.isDirectory(), it.isSymbolicLink()]),
);
console.log(
  fs.statSync("a/link").size,
  fs.lstatSync("a/link").isSymbolicLink(),
  fs.statSync("no", { throwIfNoEntry: false }),
);
attempt(() => fs.readFileSync("no"));
attempt(() => fs.readFileSync("a"));
attempt(() => fs.mkdirSync("a"));
attempt(() => fs.rmdirSync("a"));
attempt(() => fs.renameSync("no", "where"));
attempt(() => fs.writeFileSync("a/x.txt", "", { flag: "wx" }));
attempt(() => fs.readdirSync("a/x.txt"));
for await (const entry of await fs.promises.opendir("a/b")) console.log(entry.name, entry.parentPath);
attempt(() => fs.opendirSync("no"));
await fs.promises.opendir("no").catch((error) => console.log(error.message));
const file = fs.openSync("a/x.txt", "r+");
const room = Buffer.alloc(4);
console.log(
  fs.writeSync(file, "ONE"),
  fs.readSync(file, room, 1, 3, 5),
  room,
  fs.fstatSync(file).mtime instanceof Date,
);
fs.closeSync(file);
attempt(() => fs.closeSync(file));
for await (const line of createInterface({ input: fs.createReadStream("a/x.txt"), crlfDelay: Infinity }))
  console.log([line]);
await new Promise((resolve) => fs.createWriteStream("out").on("finish", resolve).end("streamed"));
await new Promise((resolve) => fs.readFile("out", "utf8", (error, text) => resolve(console.log(error, text))));
await mkdir("c");
await writeFile("c/z", "é", "latin1");
console.log(await readFile("c/z"), (await stat("c")).isDirectory(), await readFile("no").catch((error) => error.code));
process.chdir("/");
await rm(folder, { recursive: true });
console.log(fs.existsSync(folder));
