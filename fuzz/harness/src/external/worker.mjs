// The ready workers of playfuzz: Node alone, or a minifier and then Node. docs/engines.md has the protocol.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { createInterface } from "node:readline";
import { setImmediate as nextTurn } from "node:timers/promises";
import { format, inspect } from "node:util";
import vm from "node:vm";

const MOST_OUTPUT = 128 << 20;

// Each takes the program as a module, with its default compression and renaming, and then the user's options.
const MINIFIERS = {
  terser: {
    package: "terser",
    minify: (terser, source, options) => terser.minify(source, { module: true, ...options }),
  },
  "uglify-js": {
    package: "uglify-js",
    minify(uglify, source, options) {
      const result = uglify.minify(source, { module: true, ...options });
      if (result.error) throw result.error;
      return result;
    },
  },
  swc: {
    package: "@swc/core",
    minify: (swc, source, options) => swc.minifySync(source, { module: true, compress: {}, mangle: true, ...options }),
  },
  esbuild: {
    package: "esbuild",
    // Without an export it would take a `this` at the top level for CommonJS.
    minify: (esbuild, source, options) =>
      esbuild.transform(`${source}\nexport {};`, { minify: true, format: "esm", ...options }),
  },
  "oxc-minify": {
    package: "oxc-minify",
    minify(oxc, source, options) {
      const result = oxc.minifySync("program.mjs", source, { module: true, ...options });
      const error = result.errors.find(({ severity }) => severity === "Error");
      if (error) throw error.message;
      return result;
    },
  },
};

function load(name, options) {
  const node = `node ${process.versions.node}`;
  if (name === "node") return { version: node, transform: (source) => source };
  const minifier = MINIFIERS[name];
  const require = createRequire(`${process.cwd()}/`);
  try {
    require.resolve(minifier.package);
  } catch {
    console.error(`there is no package ${minifier.package} here or on NODE_PATH; try: npm install ${minifier.package}`);
    process.exit(2);
  }
  const tool = require(minifier.package);
  return {
    version: `${name} ${require(`${minifier.package}/package.json`).version} on ${node}`,
    // A minifier may write to its options.
    transform: async (source) => (await minifier.minify(tool, source, JSON.parse(options))).code,
  };
}

function runInProcess(code) {
  const settings = { input: code, encoding: "utf8", maxBuffer: MOST_OUTPUT };
  const { status, signal, stdout, stderr, error } = spawnSync(process.execPath, ["--input-type=module"], settings);
  if (stdout == null) throw error;
  const ending = error?.code === "ENOBUFS" ? "SIGXFSZ" : signal;
  return { status: ending ? 128 + constants.signals[ending] : status, stdout, stderr };
}

const bareGlobals = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
const hostGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !bareGlobals.has(name));

// Runs inside each new realm, so that a program can reach no object of this one. `console.log` and `console.error` are
// all of Node that a realm has: to touch anything else is to give up.
const furnish = new vm.Script(`(hostGlobals, consoleKeys, write, giveUp) => {
  const trap = { get: () => giveUp(), set: () => giveUp(), configurable: true };
  for (const name of hostGlobals) Object.defineProperty(globalThis, name, trap);
  const console = { log(...values) { write("stdout", values); }, error(...values) { write("stderr", values); } };
  for (const key of consoleKeys) if (!Object.hasOwn(console, key)) Object.defineProperty(console, key, trap);
  Object.defineProperty(console, Symbol.for("nodejs.util.inspect.custom"), trap);
  Object.defineProperty(console, Symbol.toStringTag, trap);
  globalThis.console = new Proxy(console, { ownKeys: (target) => (giveUp(), Reflect.ownKeys(target)) });
}`);

let giveUp = () => {};
process.on("unhandledRejection", () => giveUp());

// Gives nothing if the program needs a process of its own.
async function runInRealm(code) {
  const reply = { status: 0, stdout: "", stderr: "" };
  let isFaithful = !/\bimport\b/.test(code);
  if (!isFaithful) return;
  giveUp = () => void (isFaithful = false);
  const write = (stream, values) => {
    try {
      if (reply[stream].length > MOST_OUTPUT) giveUp();
      else reply[stream] += `${format(...values).toWellFormed()}\n`;
    } catch {
      giveUp();
    }
  };
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  furnish.runInContext(context)(hostGlobals, Object.keys(console), write, giveUp);
  let isSettled = false;
  const fail = (error) => {
    reply.status = 1;
    reply.stderr += `${inspect(error).toWellFormed()}\n`;
  };
  try {
    const module = new vm.SourceTextModule(code, { context });
    await module.link(giveUp);
    const evaluation = module.evaluate();
    // An uncaught error ends Node before the jobs that are waiting can print.
    const printedBeforeError = module.status === "errored" ? reply.stdout : undefined;
    evaluation
      .catch((error) => {
        if (printedBeforeError === undefined) giveUp();
        fail(error);
      })
      .then(() => (isSettled = true));
    await nextTurn();
    if (!isSettled || (printedBeforeError ?? reply.stdout) !== reply.stdout) giveUp();
  } catch (error) {
    fail(error);
  }
  return isFaithful ? reply : undefined;
}

async function answer(tool, { source, fresh }) {
  let code;
  try {
    code = await tool.transform(source);
  } catch (error) {
    return { error: (error?.stack ?? String(error)).toWellFormed() };
  }
  return (!fresh && (await runInRealm(code))) || runInProcess(code);
}

const send = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
const tool = load(...process.argv.slice(1));
send({ version: tool.version });
for await (const line of createInterface({ input: process.stdin })) send(await answer(tool, JSON.parse(line)));
