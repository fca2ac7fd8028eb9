// The ready workers of playfuzz: Node alone, or a tool and then Node. docs/engines.md has the protocol.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { createInterface } from "node:readline";
import { setImmediate as nextTurn } from "node:timers/promises";
import { format, inspect } from "node:util";
import vm from "node:vm";

const MOST_OUTPUT = 128 << 20;

// Each takes the program as a module. A minifier has its default compression and renaming, and a compiler lowers as
// faithfully as it can. The user's options replace these.
const TOOLS = {
  terser: {
    modules: ["terser"],
    options: { module: true },
    transform: (source, options, terser) => terser.minify(source, options),
  },
  "uglify-js": {
    modules: ["uglify-js"],
    options: { module: true },
    transform(source, options, uglify) {
      const result = uglify.minify(source, options);
      if (result.error) throw result.error;
      return result;
    },
  },
  swc: {
    modules: ["@swc/core"],
    options: { module: true, compress: {}, mangle: true },
    transform: (source, options, swc) => swc.minifySync(source, options),
  },
  esbuild: {
    modules: ["esbuild"],
    options: { minify: true, format: "esm" },
    // Without an export it would take a `this` at the top level for CommonJS.
    transform: (source, options, esbuild) => esbuild.transform(`${source}\nexport {};`, options),
  },
  "oxc-minify": {
    modules: ["oxc-minify"],
    options: { module: true },
    transform(source, options, oxc) {
      const result = oxc.minifySync("program.mjs", source, options);
      const error = result.errors.find(({ severity }) => severity === "Error");
      if (error) throw error.message;
      return result;
    },
  },
  babel: {
    modules: ["@babel/core", "@babel/preset-env"],
    // These are the preset's options. That browser has nothing newer than ES5.
    options: { targets: "ie 11", modules: false },
    transform(source, options, babel, preset) {
      const alone = { configFile: false, babelrc: false, browserslistConfigFile: false };
      // Babel sets a preset up again whenever its options are another object.
      this.presets ??= [[preset.default, options]];
      return babel.transformSync(source, { ...alone, presets: this.presets });
    },
  },
  typescript: {
    modules: ["typescript/sync"],
    options: { target: "es2015", module: "esnext", moduleDetection: "force", useDefineForClassFields: true },
    transform(source, compilerOptions, ts) {
      const api = (this.api ??= new ts.API());
      const complain = (diagnostics) => {
        if (diagnostics?.length > 0) throw diagnostics[0].text;
      };
      // A configuration that names no file would have the folder searched for some.
      const configuration = { compilerOptions, files: ["program.js"] };
      const { options, errors } = api.parseJsonConfigFileContent(configuration, { configDirectory: process.cwd() });
      complain(errors);
      const settings = { compilerOptions: options, fileName: "program.js", reportDiagnostics: true };
      const { outputText, diagnostics } = api.transpileModule(source, settings);
      complain(diagnostics);
      return { code: outputText };
    },
  },
};

function refuse(reason) {
  console.error(reason);
  process.exit(2);
}

function load(name, usersOptions) {
  const node = `node ${process.versions.node}`;
  if (name === "node") return { version: node };
  const tool = TOOLS[name];
  const require = createRequire(`${process.cwd()}/`);
  const packages = tool.modules.map((needed) => needed.match(/^(@[^/]+\/)?[^/]+/)[0]);
  for (const needed of tool.modules) {
    try {
      require.resolve(needed);
    } catch {
      refuse(`there is no module ${needed} here or on NODE_PATH; try: npm install ${packages.join(" ")}`);
    }
  }
  let options;
  try {
    options = JSON.stringify({ ...tool.options, ...JSON.parse(usersOptions) });
  } catch (error) {
    refuse(`the options are not JSON: ${error.message}`);
  }
  const modules = tool.modules.map((needed) => require(needed));
  const [version, ...others] = packages.map((needed) => require(`${needed}/package.json`).version);
  const companions = others.map((other, index) => ` and ${packages[index + 1]} ${other}`).join("");
  return {
    version: `${name} ${version}${companions} on ${node}, with ${options}`,
    // A tool may write to its options.
    transform: async (source) => (await tool.transform(source, JSON.parse(options), ...modules)).code,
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
    code = await tool.transform?.(source);
  } catch (error) {
    return { error: (error?.stack ?? String(error)).toWellFormed() };
  }
  const reply = (!fresh && (await runInRealm(code ?? source))) || runInProcess(code ?? source);
  return { ...reply, code: code?.toWellFormed() };
}

const send = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
const tool = load(...process.argv.slice(1));
send({ version: tool.version });
for await (const line of createInterface({ input: process.stdin })) send(await answer(tool, JSON.parse(line)));
