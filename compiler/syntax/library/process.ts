// `process`.

import { Error } from "./error.ts";
import { enqueueTick, Microtask } from "./event-loop.ts";
import { emit, listenersOf, removeListener } from "./listeners.ts";
import { stderr, stdout } from "./output.ts";
import { addProcessListener, exit, exitStatus, setExitStatus, signalNumber } from "./process-events.ts";
import { provided } from "./provided.ts";
import { systemError } from "./system.ts";

const GETPID = 39;
const KILL = 62;
const GETCWD = 79;
const CHDIR = 80;
const UMASK = 95;
const GETRUSAGE = 98;
const GETUID = 102;
const GETGID = 104;
const GETPPID = 110;
const LONGEST_PATH = 4096;

export const process = {
  $tag: "process",
  [Symbol.toStringTag]: "process",
  stdout,
  stderr,
  arch: "x64",
  platform: "linux",
  title: "node",
  version: "v24.0.0",

  get versions(): Value {
    return (Launch.$versions ??= { node: "24.0.0", v8: "13.6.233.8-node.10", modules: "137" });
  },
  get release(): Value {
    return { name: "node" };
  },
  get stdin(): Value {
    return provided("stdin")();
  },

  get argv(): Value {
    return Launch.$argv();
  },
  set argv(words: Value) {
    Launch.$words = words;
    Launch.$hasWords = true;
  },
  get execArgv(): Value {
    return [];
  },
  get execPath(): string {
    return $arguments()[0];
  },
  get env(): Value {
    return environment();
  },
  set env(variables: Value) {
    Launch.$environment = variables;
  },

  set exitCode(status: Value) {
    setExitStatus(status);
  },
  get exitCode(): Value {
    return exitStatus() ?? undefined;
  },
  exit(...status: Value[]): never {
    return exit(status.length === 0 ? exitStatus() : status[0]);
  },

  get pid(): number {
    return $systemCall(GETPID, 0, 0, 0, 0);
  },
  get ppid(): number {
    return $systemCall(GETPPID, 0, 0, 0, 0);
  },
  getuid(): number {
    return $systemCall(GETUID, 0, 0, 0, 0);
  },
  getgid(): number {
    return $systemCall(GETGID, 0, 0, 0, 0);
  },
  kill(pid: Value, signal: Value = "SIGTERM"): boolean {
    const number = typeof signal === "number" ? signal : signalNumber(signal) || $unsupported(`the signal ${signal}`);
    return checked($systemCall(KILL, +pid, number, 0, 0), "kill") === 0;
  },
  umask(mask: Value): number {
    const old = $systemCall(UMASK, typeof mask === "string" ? +`0o${mask}` : (mask ?? 0), 0, 0, 0);
    if (mask === undefined) $systemCall(UMASK, old, 0, 0, 0);
    return old;
  },

  cwd(): string {
    const bytes = $newUint8Array(LONGEST_PATH);
    return $decodeUtf8(bytes, 0, checked($systemCall(GETCWD, bytes, LONGEST_PATH, 0, 0), "uv_cwd") - 1);
  },
  chdir(path: Value): void {
    const result = $systemCall(CHDIR, `${path}`, 0, 0, 0);
    if (result < 0) throw systemError(-result, "chdir", process.cwd(), path);
  },

  get hrtime(): Value {
    return (Launch.$hrtime ??= newHrtime());
  },
  uptime(): number {
    return $clock(1) / 1000;
  },
  cpuUsage(before: Value): Value {
    return { user: $clock(2) - (before?.user ?? 0), system: 0 };
  },
  memoryUsage(): Value {
    const usage = $newUint32Array(36);
    $systemCall(GETRUSAGE, 0, usage, 0, 0);
    const peak = usage[8] * 1024;
    return { rss: peak, heapTotal: peak, heapUsed: peak, external: 0, arrayBuffers: 0 };
  },

  nextTick(callback: Value, ...values: Value[]): void {
    enqueueTick(new Microtask(callback, values));
  },
  emitWarning(warning: Value): void {
    $write(2, `Warning: ${warning instanceof Error ? (warning as Value).message : warning}\n`);
  },

  on(event: Value, listener: Value): Value {
    return addProcessListener(event, listener, false, false);
  },
  addListener(event: Value, listener: Value): Value {
    return addProcessListener(event, listener, false, false);
  },
  once(event: Value, listener: Value): Value {
    return addProcessListener(event, listener, true, false);
  },
  prependListener(event: Value, listener: Value): Value {
    return addProcessListener(event, listener, false, true);
  },
  off(event: Value, listener: Value): Value {
    return removeListener(process, event, listener);
  },
  removeListener(event: Value, listener: Value): Value {
    return removeListener(process, event, listener);
  },
  removeAllListeners(event: Value): Value {
    return removeListener(process, event);
  },
  listeners(event: Value): Value {
    return listenersOf(process, event);
  },
  listenerCount(event: Value): number {
    return listenersOf(process, event).length;
  },
  setMaxListeners(): Value {
    return process;
  },
  emit(event: Value, ...values: Value[]): boolean {
    return emit(process, event, values);
  },
};

function checked(result: number, call: string): number {
  if (result < 0) throw systemError(-result, call);
  return result;
}

/** Keeps each of these one object, which a program may change or replace. */
class Launch {
  static $words: Value = null;
  static $hasWords = false;
  static $script: string | null = null;
  static $environment: Value = null;
  static $versions: Value = null;
  static $hrtime: Value = null;

  static $argv(): Value {
    $lock(Launch);
    if (!Launch.$hasWords) {
      // The executable stands for both the engine and the script.
      const words = $arguments();
      const all = [words[0], Launch.$script ?? words[0]];
      for (let i = 1; i < words.length; i++) $push(all, words[i]);
      Launch.$words = all;
      Launch.$hasWords = true;
    }
    const words = Launch.$words;
    $unlock(Launch);
    return words;
  }
}

export function $setScript(path: string): void {
  Launch.$script = path;
}

export function environment(): Value {
  $lock(Launch);
  const variables = (Launch.$environment ??= parsedEnvironment($environment()));
  $unlock(Launch);
  return variables;
}

function parsedEnvironment(text: string): Value {
  const variables: Value = {};
  for (let start = 0, end; (end = $indexOf(text, "\0", start)) >= 0; start = end + 1) {
    const sign = $indexOf(text, "=", start);
    if (sign > start && sign < end) $define(variables, $substring(text, start, sign), $substring(text, sign + 1, end));
  }
  return variables;
}

function newHrtime(): Value {
  const hrtime = (before: Value): number[] => {
    const nanoseconds = $floor($clock(1) * 1e6) - (before === undefined ? 0 : before[0] * 1e9 + before[1]);
    return [$floor(nanoseconds / 1e9), nanoseconds % 1e9];
  };
  hrtime.bigint = (): bigint => $bigOf($floor($clock(1) * 1e6));
  return hrtime;
}
