// Modules that run on demand. The front end makes each a function, which runs once at most.

import { isObject } from "./arguments.ts";
import { coded, Error, SyntaxError, TypeError } from "./error.ts";
import { leaveJobs } from "./event-loop.ts";
import { JSON } from "./json.ts";
import { keysOf } from "./keys.ts";
import { pendingPromise, type Promise, whenSettled } from "./promise.ts";
import { sort } from "./sort.ts";
import { setImmediate } from "./timers.ts";
import { encodeURI } from "./uri.ts";

const UNSTARTED = 0;
const STARTED = 1;
const WAITING = 2;
const DONE = 3;
const FAILED = 4;

interface Module {
  $state: number;
  $run(): void;
}

class CommonModule {
  static $running: Value = null;
  $state = UNSTARTED;
  declare $module: Value;
  declare $body: Callback;

  constructor(module: Value, body: Callback) {
    this.$module = module;
    this.$body = body;
  }

  $run(): void {
    if (this.$state === FAILED) $unsupported("requiring a module again after it has thrown");
    if (this.$state !== UNSTARTED) return;
    const parent = CommonModule.$running;
    this.$module.parent = parent ?? (this.$module.id === "." ? null : undefined);
    CommonModule.$running = this.$module;
    this.$state = STARTED;
    try {
      $apply(this.$body, this.$module.exports, []);
      this.$module.loaded = true;
    } finally {
      this.$state = this.$module.loaded ? DONE : FAILED;
      CommonModule.$running = parent;
    }
  }
}

class LazyModule {
  /** How many have begun to wait. Those that become ready at once run in that order. */
  static $waited = 0;
  /** Those whose cycles are still being walked. */
  static $open: Value = null;
  $state = UNSTARTED;
  $error: Value = undefined;
  $rank = 0;
  /** Where the walk of the imports met it, and the earliest such place that it leads back to. */
  $place = 0;
  $earliest = 0;
  /** The first module of its cycle, once all of that has been walked. An importer waits for this one. */
  $root: LazyModule | null = null;
  $awaitedImports = 0;
  $importers: LazyModule[] = [];
  $evaluation: Promise | null = null;
  declare $imports: () => Module[];
  declare $awaits: boolean;
  declare $body: Callback;

  constructor(imports: () => Module[], awaits: boolean, body: Callback) {
    this.$imports = imports;
    this.$awaits = awaits;
    this.$body = body;
  }

  /** ECMAScript's InnerModuleEvaluation. It goes as far as it can without waiting. */
  $run(): void {
    if (this.$state === FAILED) throw this.$error;
    if (this.$state !== UNSTARTED) return;
    this.$state = STARTED;
    this.$place = this.$earliest = (LazyModule.$open ??= []).length;
    $push(LazyModule.$open, this);
    try {
      const imports = this.$imports();
      for (let i = 0; i < imports.length; i++) this.$import(imports[i]);
      if (this.$awaitedImports === 0 && !this.$awaits) this.$body();
    } catch (error) {
      this.$fail(error);
      throw error;
    } finally {
      while (this.$earliest === this.$place && LazyModule.$open.length > this.$place)
        $pop(LazyModule.$open as LazyModule[]).$root = this;
    }
    this.$state = this.$awaitedImports > 0 || this.$awaits ? WAITING : DONE;
    this.$rank = ++LazyModule.$waited;
    if (this.$awaitedImports === 0 && this.$awaits) this.$resume();
  }

  $import(module: Module): void {
    module.$run();
    if (!(module instanceof LazyModule)) return;
    if (module.$root === null) this.$earliest = $min(this.$earliest, module.$earliest);
    const awaited = module.$root ?? module;
    if (awaited.$state !== WAITING) return;
    this.$awaitedImports++;
    $push(awaited.$importers, this);
  }

  $resume(): void {
    let result: Value;
    try {
      result = this.$body();
    } catch (error) {
      return this.$fail(error);
    }
    if (!this.$awaits) return this.$finish();
    whenSettled(
      result,
      () => this.$fulfil(),
      (error) => this.$fail(error),
    );
  }

  $finish(): void {
    this.$state = DONE;
    this.$evaluation?.$resolve(undefined);
  }

  $fulfil(): void {
    this.$finish();
    const ready: LazyModule[] = [];
    this.$gather(ready);
    sort(ready, (a: LazyModule, b: LazyModule) => a.$rank - b.$rank);
    for (let i = 0; i < ready.length; i++) {
      if (ready[i].$state === WAITING) ready[i].$resume();
    }
  }

  /** The importers that have nothing more to wait for once this one is done. */
  $gather(ready: LazyModule[]): void {
    for (let i = 0; i < this.$importers.length; i++) {
      const importer = this.$importers[i];
      if (--importer.$awaitedImports > 0) continue;
      $push(ready, importer);
      if (!importer.$awaits) importer.$gather(ready);
    }
  }

  $fail(error: Value): void {
    if (this.$state === FAILED) return;
    this.$state = FAILED;
    this.$error = error;
    this.$evaluation?.$reject(error);
    for (let i = 0; i < this.$importers.length; i++) this.$importers[i].$fail(error);
  }
}

export function $commonModule(module: Value, body: Callback): Module {
  return new CommonModule(module, body);
}

export function $lazyModule(imports: () => Module[], awaits: boolean, body: Callback): Module {
  return new LazyModule(imports, awaits, body);
}

export function $runModule(module: Module): void {
  module.$run();
  if (module.$state === WAITING) $unsupported("`require` of a module that has `await` at its top level");
}

export function $runMain(module: Module): void {
  leaveJobs();
  module.$run();
}

export function $evaluateModule(module: Value): Promise {
  const evaluation = pendingPromise();
  try {
    module?.$run();
    if (module?.$state === WAITING) return (module.$evaluation ??= evaluation);
    evaluation.$resolve(undefined);
  } catch (error) {
    evaluation.$reject(error);
  }
  return evaluation;
}

/** Node reads a new module's file first, which takes turns of the event loop. */
export function $importModule(module: Value, namespace: Callback, options: Value): Promise {
  const result = pendingPromise();
  const resolve = (): void => result.$resolve(namespace());
  const load = (): void => whenSettled($evaluateModule(module), resolve, (error) => result.$reject(error));
  if (!acceptsOptions(options, result)) return result;
  if (module?.$state === UNSTARTED) setImmediate(load);
  else load();
  return result;
}

/** Rejects `result` if the second argument of `import()` is wrong. */
function acceptsOptions(options: Value, result: Promise): boolean {
  try {
    if (options !== undefined && !isObject(options)) throw new TypeError("the options must be an object");
    const attributes = options?.with;
    if (attributes === undefined) return true;
    if (!isObject(attributes)) throw new TypeError("the attributes must be an object");
    const keys = keysOf(attributes);
    for (let i = 0; i < keys.length; i++) {
      if (typeof attributes[keys[i]] !== "string") throw new TypeError("an attribute must be a string");
    }
    if (keys.length > 1 || (keys.length === 1 && keys[0] !== "type")) throw new TypeError("an attribute is unknown");
    return true;
  } catch (error) {
    result.$reject(error);
    return false;
  }
}

export function $importMissing(specifier: string, options: Value): Promise {
  const result = pendingPromise();
  if (!acceptsOptions(options, result)) return result;
  setImmediate(() => result.$reject(coded(new Error(`Cannot find module '${specifier}'`), "ERR_MODULE_NOT_FOUND")));
  return result;
}

export function $requireMissing(specifier: string): never {
  throw coded(new Error(`Cannot find module '${specifier}'`), "MODULE_NOT_FOUND");
}

export function $failToLink(message: string): never {
  if ($indexOf(message, "is not supported", 0) >= 0) $unsupported(message);
  throw $indexOf(message, "cannot find", 0) === 0
    ? coded(new Error(message), "ERR_MODULE_NOT_FOUND")
    : new SyntaxError(message);
}

export function $parseModule(text: string): Value {
  return JSON.parse(text, undefined);
}

/** It knows only the specifiers that its file spells. */
export function $requireFunction(module: Value, main: Value, specifiers: string[], loaders: Callback[]): Value {
  const require = (specifier: Value): Value => {
    for (let i = 0; i < specifiers.length; i++) {
      if (specifiers[i] === specifier) return loaders[i]();
    }
    return $unsupported(`\`require\` of a name that its file does not spell: ${specifier}`);
  };
  require.resolve = (): never => $unsupported("`require.resolve`");
  require.main = main;
  require.cache = $newBareObject();
  if (module !== undefined) $defineHidden(module, "require", require);
  return require;
}

export function $importMeta(folder: string, path: string, isMain: boolean): Value {
  const meta = $newBareObject();
  meta.dirname = folder;
  meta.filename = path;
  meta.main = isMain;
  meta.resolve = (): never => $unsupported("`import.meta.resolve`");
  meta.url = `file://${encodeURI(path)}`;
  return meta;
}
