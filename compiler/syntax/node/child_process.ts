// `node:child_process`: running a program and waiting for it.

import { toBuffer } from "./buffer.ts";
import { decode, joined } from "./encodings.ts";
import { requireString } from "./errors.ts";
import { constants, dataOf, writeAll } from "./files.ts";
import * as sys from "./syscalls.ts";
import { checked, exchange, pathOf } from "./syscalls.ts";

const SIGNALS = "- HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM"
  .split(" ")
  .map((it) => `SIG${it}`);
const EACCES = 13;
const ENOBUFS = 105;
const ETIMEDOUT = 110;
const HAS_INPUT = 1;
const HAS_ROOM = 4;
const SET_MASK = 2;
const SET_FLAGS = 4;
const SIGACTION = 13;

/** The end that is read, and the end that is written. */
function pipe(): Int32Array {
  const ends = new Int32Array(2);
  checked($system(sys.PIPE2, ends, sys.CLOSE_ON_EXEC), "pipe");
  return ends;
}

/** Runs in the child, and returns only with the reason why the program cannot start. */
function become(file: string, words: string[], files: number[], { cwd, env = process.env }: Value): number {
  files.forEach((from, to) => $system(sys.DUP2, from, to));
  $system(sys.SIGPROCMASK, SET_MASK, new Uint32Array(2), 0, 8);
  for (const ignored of [13, 25]) $system(SIGACTION, ignored, new Uint32Array(8), 0, 8);
  let result = cwd === undefined || cwd === "" ? 0 : $system(sys.CHDIR, pathOf(cwd));
  if (result < 0) return -result;
  const variables = Object.keys(env)
    .filter((name) => env[name] !== undefined)
    .map((name) => `${name}=${env[name]}`);
  const folders = file.includes("/") ? [undefined] : (env.PATH ?? "/usr/local/bin:/bin:/usr/bin").split(":");
  for (const folder of folders) {
    const failure = $system(sys.EXECVE, folder === undefined ? file : `${folder || "."}/${file}`, words, variables);
    if (result !== -EACCES) result = failure;
  }
  return -result;
}

/** Feeds the child and collects what it writes. Gives the reason for stopping early, or 0. */
function converse(ends: number[], output: Uint8Array[][], options: Value): number {
  let input = options.input === undefined ? new Uint8Array(0) : dataOf(options.input, "utf8", "options.input");
  const deadline = performance.now() + (options.timeout || Infinity);
  const sizes = [0, 0, 0];
  const finish = (stream: number): void => {
    $system(sys.CLOSE, ends[stream]);
    ends[stream] = -1;
  };
  $system(sys.FCNTL, ends[0], SET_FLAGS, constants.O_NONBLOCK);
  for (;;) {
    if (input.length === 0) finish(0);
    if (ends.every((end) => end < 0)) return 0;
    const requests = new Int32Array(ends.flatMap((end, stream) => [end, stream === 0 ? HAS_ROOM : HAS_INPUT]));
    const wait = deadline === Infinity ? -1 : Math.max(Math.ceil(deadline - performance.now()), 0);
    if ($system(sys.POLL, requests, ends.length, wait) === 0) return ETIMEDOUT;
    if (requests[1] >> 16 !== 0) {
      const count = $system(sys.WRITE, ends[0], input, input.length);
      input = input.subarray(count >= 0 ? count : count === -sys.EAGAIN ? 0 : input.length);
    }
    for (const stream of [1, 2].filter((it) => requests[2 * it + 1] >> 16 !== 0)) {
      const chunk = new Uint8Array(65536);
      const count = exchange(sys.READ, ends[stream], chunk);
      if (count <= 0) finish(stream);
      else output[stream].push(chunk.slice(0, count));
      if ((sizes[stream] += count) > (options.maxBuffer ?? 1 << 20)) return ENOBUFS;
    }
  }
}

function failure(errno: number, file: string, spawnargs: string[]): Value {
  const { code } = $systemError(errno, "spawnSync");
  const syscall = `spawnSync ${file}`;
  return Object.assign(new Error(`${syscall} ${code}`), { errno: -errno, code, syscall, path: file, spawnargs });
}

export function spawnSync(file: Value, given?: Value, options?: Value): Value {
  [given, options] = Array.isArray(given) ? [given.map(String), options ?? {}] : [[], given ?? options ?? {}];
  requireString("file", file);
  if (options.shell)
    [file, given] = [options.shell === true ? "/bin/sh" : options.shell, ["-c", [file, ...given].join(" ")]];
  const wishes = [0, 1, 2].map(
    (stream) => (Array.isArray(options.stdio) ? options.stdio[stream] : options.stdio) ?? "pipe",
  );
  if (options.input !== undefined) wishes[0] = "pipe";
  const [pipes, report] = [wishes.map((wish) => (wish === "pipe" ? pipe() : undefined)), pipe()];
  const nothing = $system(sys.OPEN, "/dev/null", constants.O_RDWR | sys.CLOSE_ON_EXEC);
  const fileFor = (wish: Value, stream: number): number =>
    pipes[stream]?.[stream === 0 ? 0 : 1] ??
    (wish === "ignore" ? nothing : wish === "inherit" ? stream : (wish.fd ?? wish));
  const pid = checked($system(sys.FORK), "spawnSync");
  if (pid === 0) {
    exchange(
      sys.WRITE,
      report[1],
      Uint8Array.of(become(file, [options.argv0 ?? file, ...given], wishes.map(fileFor), options)),
    );
    $system(sys.EXIT_GROUP, 127);
  }
  for (const end of [nothing, report[1], ...pipes.map((ends, stream) => ends?.[stream === 0 ? 0 : 1] ?? -1)])
    $system(sys.CLOSE, end);
  const reason = new Uint8Array(1);
  exchange(sys.READ, report[0], reason);
  const [ends, chunks] = [pipes.map((it, stream) => it?.[stream === 0 ? 1 : 0] ?? -1), [[], [], []]];
  const errno = reason[0] || converse(ends, chunks, options);
  const killSignal = options.killSignal ?? "SIGTERM";
  if (errno !== 0) $system(sys.KILL, pid, typeof killSignal === "number" ? killSignal : SIGNALS.indexOf(killSignal));
  for (const end of [report[0], ...ends]) $system(sys.CLOSE, end);
  const ending = new Int32Array(1);
  while ($system(sys.WAIT4, pid, ending, 0, 0) === -sys.EINTR);

  const error = errno === 0 ? {} : { error: failure(errno, file, given) };
  if (reason[0] !== 0)
    return { ...error, status: null, signal: null, output: null, pid: 0, stdout: undefined, stderr: undefined };
  const shown = (bytes: Uint8Array): Value =>
    options.encoding && options.encoding !== "buffer" ? decode(bytes, options.encoding) : toBuffer(bytes);
  const output = chunks.map((parts, stream) =>
    stream > 0 && pipes[stream] !== undefined ? shown(joined(parts)) : null,
  );
  const signal = ending[0] & 0x7f;
  const status = signal === 0 ? (ending[0] >> 8) & 0xff : null;
  return {
    ...error,
    status,
    signal: signal === 0 ? null : SIGNALS[signal],
    output,
    pid,
    stdout: output[1],
    stderr: output[2],
  };
}

function outputOf(command: string, result: Value, options: Value): Value {
  if (options?.stdio === undefined && result.stderr) writeAll(2, dataOf(result.stderr, "utf8"));
  if (result.error === undefined && result.status === 0) return result.stdout;
  const complaint = result.stderr?.length > 0 ? `\n${result.stderr}` : "";
  throw Object.assign(result.error ?? new Error(`Command failed: ${command}${complaint}`), result);
}

export function execFileSync(file: Value, given?: Value, options?: Value): Value {
  [given, options] = Array.isArray(given) ? [given, options] : [[], given ?? options];
  return outputOf([file, ...given].join(" "), spawnSync(file, given, options), options);
}

export function execSync(command: Value, options?: Value): Value {
  return outputOf(
    requireString("command", command),
    spawnSync(command, { ...options, shell: options?.shell ?? true }),
    options,
  );
}
