// Tests the ready workers and corpus/engines. It needs Node 24, qjs, bun, and the tools' packages on NODE_PATH, in the
// versions that .ci/run installs. PLAYFUZZ names the binary; by default it is target/debug/playfuzz.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const root = join(import.meta.dirname, "../..");
const binary = process.env.PLAYFUZZ ?? join(root, "target/debug/playfuzz");
const scratch = mkdtempSync(join(tmpdir(), "playfuzz-engines-"));
after(() => rmSync(scratch, { recursive: true }));

function run(command, words, settings = {}) {
  const result = spawnSync(command, words, { cwd: scratch, encoding: "utf8", maxBuffer: Infinity, ...settings });
  if (result.error) throw result.error;
  return result;
}

function write(name, text) {
  writeFileSync(join(scratch, name), text);
  return name;
}

function check(file, engine, status, environment = {}) {
  const env = { ...process.env, ...environment };
  const result = run(binary, ["check", file, "--variant", "against", "--against", engine], { env });
  assert.equal(result.status, status, result.stdout + result.stderr);
  return result.stdout + result.stderr;
}

// Speaks to the worker itself, since the harness would hide its mistakes behind a fresh process.
function ask(tool, sources, options = "{}") {
  const script = readFileSync(join(root, "fuzz/harness/src/external/worker.mjs"), "utf8");
  const input = sources.map((source) => `${JSON.stringify({ source, fresh: false })}\n`).join("");
  const flags = ["--no-warnings", "--experimental-vm-modules", "--input-type=module"];
  const { stdout } = run("node", [...flags, "--eval", script, tool, options], { input });
  const [greeting, ...replies] = stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.equal(replies.length, sources.length);
  return { ...greeting, replies };
}

const CORNERS = [
  "Array.prototype.leak = globalThis.leak = Math.leak = console.log.leak = console.log.constructor.leak = 1;",
  "console.log([].leak, typeof leak, Math.leak, console.log.leak, console.log.constructor.leak);",
  "console.log = () => {}; console.log(1);",
  "var top = 1; function f() {} console.log(this, globalThis.top, globalThis.f);",
  "console.log('%s %s %d %o', [1], { toString: () => 'own' }, '2', new Map([[1, { a: [[[[]]]] }]]));",
  "console.log('%s %s %s', new (class A {})(), Object.create(null), new Set([1]));",
  "console.log(class A extends Map {}, new Float32Array(3), () => {}, Math.max, [, -0], '\\ud800');",
  "console.log(1); throw new RangeError();",
  "Promise.resolve().then(() => console.log('too late')); throw 1;",
  "Promise.resolve().then(() => console.log(2)); console.log(1); await 0; console.log(3);",
  "Promise.reject(1); console.log(1);",
  "await new Promise(() => {});",
  "setTimeout(() => console.log(2)); console.log(1);",
  "try { process.stdout.write('a'); process.exit(7); } finally { console.log('never'); }",
  "console.group('a'); console.log('b'); console.error('c');",
  "import { EOL } from 'node:os'; console.log(EOL.length);",
  "console.log(structuredClone([1]) instanceof Array, Object.keys(console).length, String(console));",
  "console.log(1); let twice; let twice;",
];

test("the node worker prints and ends as node does, whatever it ran before", () => {
  const generated = Array.from({ length: 30 }, (_, seed) => run(binary, ["gen", "--seed", `${seed}`]).stdout);
  const sources = [...CORNERS, ...generated];
  const { replies } = ask("node", sources);
  for (const [index, source] of sources.entries()) {
    const [{ status, stdout }, reply] = [run("node", [write("program.mjs", source)]), replies[index]];
    assert.deepEqual([reply.status, reply.stdout], [status, stdout], source);
  }
});

test("a line separator does not split a request", () => {
  check(write("separator.js", "console.log('\u2028'.length);"), "worker:node", 0);
});

test("colours and the locale make no finding", () => {
  const file = write("plain.js", "console.log(1, [null], (1234).toLocaleString());");
  for (const engine of ["node {}", "worker:node"]) check(file, engine, 0, { FORCE_COLOR: "1", LC_ALL: "de_DE.UTF-8" });
});

const RENAMED = "function longName() {} console.log([longName, longName].map((f) => f.name));";

for (const tool of ["terser", "uglify-js", "swc", "esbuild", "oxc-minify"]) {
  test(`${tool} minifies, and says when it is missing`, () => {
    check(write("this.js", "console.log(6 * 7, this);"), `worker:${tool}`, 0);
    const renamed = write("name.js", RENAMED);
    assert.match(check(renamed, `worker:${tool}`, 1), /wrong-output/);
    assert.match(check("this.js", `worker:${tool}`, 2, { NODE_PATH: "" }), /npm install/);
    assert.ok(ask(tool, ["let = = 1;"]).replies[0].error);
  });
}

const MODERN = `
  class A { #a = 1; *all() { yield this.#a; } }
  (async () => { for await (const a of new A().all()) console.log(a, this); })();`;

for (const [tool, lowered, newer] of [
  ["babel", /#a|\basync \(|class A|yield this/, '{"targets": "node 24"}'],
  ["typescript", /#a|\basync \(/, '{"target": "esnext"}'],
]) {
  test(`${tool} lowers as far as its options say, and says when it is missing`, () => {
    const [refused, { code, stdout }] = ask(tool, ["let = = 1;", MODERN]).replies;
    assert.ok(refused.error);
    assert.equal(stdout, "1 undefined\n");
    assert.doesNotMatch(code, lowered);
    assert.match(ask(tool, [MODERN], newer).replies[0].code, lowered);
    assert.match(ask(tool, ["1;"], '{"no_such": 1}').replies[0].error, /no_such/);
    assert.match(check(write("modern.js", MODERN), `worker:${tool}`, 2, { NODE_PATH: "" }), /npm install/);
  });
}

test("a ready worker passes on its options", () => {
  write("name.js", RENAMED);
  check("name.js", 'worker:terser {"keep_fnames": true}', 0);
  assert.match(check("name.js", 'worker:terser {"no_such": 1}', 2), /no_such/);
  assert.match(check("name.js", "worker:terser {oops}", 2), /JSON/);
});

function campaign(words, status, environment = {}) {
  const out = mkdtempSync(join(scratch, "campaign-"));
  const env = { ...process.env, ...environment };
  const result = run(binary, ["run", "--seed", "1", "--jobs", "1", "--out", out, "--json", ...words], { env });
  assert.equal(result.status, status, result.stdout + result.stderr);
  return { out, ...JSON.parse(result.stdout) };
}

const FEW = ["--programs", "6", "--size", "20", "--dialect", "core"];

test("Node witnesses a default campaign", () => {
  assert.ok(campaign(FEW, 0).witnessed > 0);
  assert.equal(campaign([...FEW, "--no-witness"], 0).witnessed, 0);
});

test("what the witness alone gets otherwise is a finding", () => {
  const preload = write("preload.cjs", `
    const { stringify } = JSON;
    JSON.stringify = (reply) => stringify(reply.stdout ? { ...reply, stdout: "other\\n" } : reply);`);
  const { findings } = campaign(FEW, 1, { NODE_OPTIONS: `--require ${join(scratch, preload)}` });
  assert.ok(findings.every((finding) => finding.by_witness));
});

test("a minifier's finding holds its input, options and output", () => {
  const engine = 'worker:esbuild {"drop": ["console"], "footer": "console.log(`ready`)"}';
  const { out, findings } = campaign(["--variant", "against", "--against", engine, "--programs", "1"], 1);
  const file = (name) => join(out, "findings", findings[0].id, name);
  assert.match(readFileSync(file("version.txt"), "utf8"), /^esbuild \d.* with {"minify":true,.*"drop"/m);
  assert.equal(run("node", [file("reduced.js")]).stdout, readFileSync(file("expected.out"), "utf8"));
  assert.equal(run("node", [file("transformed.js")]).stdout, readFileSync(file("actual.out"), "utf8"));
});

// The tools that are no ready workers, and how each tells its version.
const COMMANDS = { QuickJS: ["qjs", "--help"], Bun: ["bun", "--version"] };
const HEADER = /^\/\/ (\S+) (\S+)( {.*})?: .*\n\/\/ https:\/\/tc39\.es\/ecma262\/#\S+\n/;

const corpus = join(root, "corpus/engines");
const bugs = readdirSync(corpus).filter((name) => name.endsWith(".js")).map((name) => {
  const file = join(corpus, name);
  const header = readFileSync(file, "utf8").match(HEADER);
  assert.ok(header, `${name} must start with its tool, the version, and a section of the specification`);
  const [, tool, version, options = ""] = header;
  return { file, tool, version, engine: tool in COMMANDS ? `${COMMANDS[tool][0]} {}` : `worker:${tool}${options}` };
});

function assertAll(verdict, group, engine) {
  const files = group.map(({ file }) => file);
  const { stdout, stderr } = run(binary, ["check", ...files, "--json", "--variant", "against", "--against", engine]);
  assert.ok(stdout, stderr);
  assert.deepEqual(JSON.parse(stdout).results.filter((row) => row.verdict === verdict).map((row) => row.file), files);
}

// Otherwise a program could fail below through no fault of its tool.
test("Node and the oracle give each bug's expected output", () => assertAll("agreed", bugs, "worker:node"));

for (const [engine, group] of Map.groupBy(bugs, (bug) => bug.engine)) {
  test(`${engine} still has its bugs`, () => {
    const [{ tool }] = group;
    const installed = tool in COMMANDS ? run(COMMANDS[tool][0], [COMMANDS[tool][1]]).stdout : ask(tool, []).version;
    for (const { file, version } of group) {
      assert.ok(installed.includes(version), `${file} was found in ${version}, and this is ${installed}`);
    }
    assertAll("failed", group, engine);
  });
}
