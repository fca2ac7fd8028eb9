// How a program ends, and the events of `process` on the way.

import { isNullish } from "./arguments.ts";
import { coded, RangeError, TypeError } from "./error.ts";
import { $runEventLoop, listen } from "./event-loop.ts";
import { addListener, emit, listenersOf } from "./listeners.ts";
import { reportFailedOutput } from "./output.ts";
import { process } from "./process.ts";
import { $watch } from "./watch.ts";

const SIGNALS = " 1 SIGHUP 2 SIGINT 3 SIGQUIT 9 SIGKILL 10 SIGUSR1 12 SIGUSR2 14 SIGALRM 15 SIGTERM 28 SIGWINCH ";
const READ = 0;
const CLOSE = 3;
const SIGPROCMASK = 14;
const GETPID = 39;
const KILL = 62;
const SIGNALFD = 289;
const CLOSE_ON_EXEC = 0o2000000;

class Ending {
  static $status: number | null = null;
  static $hasBegun = false;
  /** Runs what listens for the end. Only a program that listens carries the event loop for that. */
  static $beforeExit: Callback | null = null;
}

/** A program that reaches this ends in `$finish`. */
export function $mustFinish(): void {}

/** Runs after the program's last statement and its last job. */
export function $finish(): void {
  if (Ending.$beforeExit !== null) Ending.$beforeExit();
  reportFailedOutput();
  emitExit();
  if (Ending.$status !== null) $exit(Ending.$status);
}

export function exitStatus(): number | null {
  return Ending.$status;
}

export function setExitStatus(value: Value): void {
  $mustFinish();
  const status = typeof value === "string" && value !== "" && +value === +value ? +value : value;
  if (!isNullish(status) && typeof status !== "number") {
    throw coded(new TypeError('The "code" argument must be of type number'), "ERR_INVALID_ARG_TYPE");
  }
  if (!isNullish(status) && status - $trunc(status) !== 0) {
    throw coded(new RangeError('The value of "code" must be an integer'), "ERR_OUT_OF_RANGE");
  }
  Ending.$status = isNullish(status) ? null : status | 0;
}

export function exit(status: Value): never {
  setExitStatus(status);
  emitExit();
  return $exit(Ending.$status ?? 0);
}

function emitExit(): void {
  if (Ending.$hasBegun) return;
  Ending.$hasBegun = true;
  emit(process, "exit", [Ending.$status ?? 0]);
}

const LISTENER = {
  $uncaught(error: Value, origin = "uncaughtException"): void {
    if (emit(process, "uncaughtException", [error, origin])) return;
    Ending.$status = 1;
    emitExit();
    if (Ending.$status !== 1) $exit(Ending.$status ?? 1);
    throw error;
  },

  $unhandled(reason: Value, promise: Value): void {
    if (!emit(process, "unhandledRejection", [reason, promise])) LISTENER.$uncaught(reason, "unhandledRejection");
  },
};

function beforeExit(): void {
  while (emit(process, "beforeExit", [Ending.$status ?? 0]) && $runEventLoop());
}

export function addProcessListener(event: Value, listener: Value, isOnce: boolean, isFirst: boolean): Value {
  $mustFinish();
  listen(LISTENER);
  Ending.$beforeExit = beforeExit;
  if (signalNumber(event) > 0 && listenersOf(process, event).length === 0) catchSignal(event);
  return addListener(process, event, listener, isOnce, isFirst);
}

/** 0 for any other name. */
export function signalNumber(name: Value): number {
  const end = typeof name === "string" ? $indexOf(SIGNALS, ` ${name} `, 0) : -1;
  return end < 2 || +name > 0 ? 0 : +$substring(SIGNALS, end - 2, end);
}

/** The signal waits for the event loop. If nothing listens by then, it does what it would have done. */
function catchSignal(name: string): void {
  const mask = $newUint32Array(2);
  mask[0] = 1 << (signalNumber(name) - 1);
  $systemCall(SIGPROCMASK, 0, mask, 0, 8);
  const file = $systemCall(SIGNALFD, -1, mask, 8, CLOSE_ON_EXEC);
  const receive = (): void => {
    $systemCall(READ, file, $newUint8Array(128), 128, 0);
    const isHandled = emit(process, name, [name, signalNumber(name)]);
    if (listenersOf(process, name).length > 0) return $watch(file, receive).$change(true, false);
    $systemCall(CLOSE, file, 0, 0, 0);
    $systemCall(SIGPROCMASK, 1, mask, 0, 8);
    if (!isHandled) $systemCall(KILL, $systemCall(GETPID, 0, 0, 0, 0), signalNumber(name), 0, 0);
  };
  $watch(file, receive).$change(true, false);
}
