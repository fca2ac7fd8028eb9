// `process.stdout` and `process.stderr`.

import { requirePresent } from "./arguments.ts";
import { coded, TypeError } from "./error.ts";
import { enqueueTick, Microtask } from "./event-loop.ts";
import { addListener, emit, removeListener } from "./listeners.ts";
import { environment } from "./process.ts";
import { $mustFinish } from "./process-events.ts";
import { systemError } from "./system.ts";

const WRITE = 1;
const IOCTL = 16;
const GET_WINDOW_SIZE = 0x5413;
const EINTR = 4;
const EAGAIN = 11;

export const stdout = {
  $tag: "Object",
  fd: 1,
  writable: true,

  get isTTY(): true | undefined {
    return windowOf(1) === null ? undefined : true;
  },
  get columns(): number | undefined {
    return windowOf(1)?.[1];
  },
  get rows(): number | undefined {
    return windowOf(1)?.[0];
  },
  get hasColors(): Value {
    return windowOf(1) === null ? undefined : hasColors;
  },
  get getColorDepth(): Value {
    return windowOf(1) === null ? undefined : getColorDepth;
  },

  write(data: Value, encoding: Value, callback: Value): boolean {
    return write(this, data, encoding, callback);
  },
  on(event: Value, listener: Value): Value {
    return addListener(this, event, listener, false, false);
  },
  once(event: Value, listener: Value): Value {
    return addListener(this, event, listener, true, false);
  },
  off(event: Value, listener: Value): Value {
    return removeListener(this, event, listener);
  },
  removeListener(event: Value, listener: Value): Value {
    return removeListener(this, event, listener);
  },
};

export const stderr = {
  $tag: "Object",
  fd: 2,
  writable: true,

  get isTTY(): true | undefined {
    return windowOf(2) === null ? undefined : true;
  },
  get columns(): number | undefined {
    return windowOf(2)?.[1];
  },
  get rows(): number | undefined {
    return windowOf(2)?.[0];
  },
  get hasColors(): Value {
    return windowOf(2) === null ? undefined : hasColors;
  },
  get getColorDepth(): Value {
    return windowOf(2) === null ? undefined : getColorDepth;
  },

  write(data: Value, encoding: Value, callback: Value): boolean {
    return write(this, data, encoding, callback);
  },
  on(event: Value, listener: Value): Value {
    return addListener(this, event, listener, false, false);
  },
  once(event: Value, listener: Value): Value {
    return addListener(this, event, listener, true, false);
  },
  off(event: Value, listener: Value): Value {
    return removeListener(this, event, listener);
  },
  removeListener(event: Value, listener: Value): Value {
    return removeListener(this, event, listener);
  },
};

class Output {
  /** Node's `console` hides the failures of one turn of the event loop, if one of its own lines fails first. */
  static $hidesFailure = true;
  static $errno = 0;
}

function write(stream: Value, data: Value, encoding: Value, callback: Value): boolean {
  requirePresent(stream);
  if (stream !== stdout && stream !== stderr) $unsupported("a stream's write on another object");
  if (typeof encoding === "function") callback = encoding;
  else if (typeof data === "string" && (encoding ?? "utf8") !== "utf8" && encoding !== "utf-8") {
    $unsupported("writing text to a stream in another encoding than UTF-8");
  }
  if (stream === stdout && Output.$hidesFailure) Output.$hidesFailure = (Output.$errno ||= $flush()) !== 0;
  $mustFinish();
  if (typeof data === "string") $write(stream === stdout ? 1 : 2, data);
  else writeBytes(stream === stdout ? 1 : 2, data);
  if (typeof callback === "function") enqueueTick(new Microtask(callback, [null]));
  return true;
}

function writeBytes(file: number, bytes: Value): void {
  if (!$isTyped(bytes)) throw coded(new TypeError("the chunk must be a string or bytes"), "ERR_INVALID_ARG_TYPE");
  for (let done = 0; done < bytes.length * bytes.$size;) {
    const left = bytes.length * bytes.$size - done;
    const count = $systemCall(WRITE, file, $view($newUint8Array(0), bytes, done, left), left, 0);
    if (count >= 0) done += count;
    else if (count !== -EINTR && count !== -EAGAIN) return void (file === 1 && (Output.$errno = -count));
  }
}

/** Between two turns of the event loop, and at the end. */
export function reportFailedOutput(): void {
  const errno = $flush() || Output.$errno;
  if (errno === 0) return;
  const isHidden = Output.$hidesFailure;
  Output.$hidesFailure = false;
  Output.$errno = 0;
  const error = systemError(errno, "write");
  if (!emit(stdout, "error", [error]) && !isHidden) throw error;
}

/** The rows and columns of a terminal. */
function windowOf(file: number): Value {
  const size = $newUint16Array(4);
  return $systemCall(IOCTL, file, GET_WINDOW_SIZE, size, 0) < 0 ? null : size;
}

function getColorDepth(): number {
  const { FORCE_COLOR, NO_COLOR, NODE_DISABLE_COLORS, TERM = "", COLORTERM } = environment();
  if (FORCE_COLOR === "2" || FORCE_COLOR === "3") return FORCE_COLOR === "2" ? 8 : 24;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR === "" || FORCE_COLOR === "1" || FORCE_COLOR === "true" ? 4 : 1;
  if (NO_COLOR || NODE_DISABLE_COLORS || TERM === "dumb") return 1;
  if (COLORTERM === "truecolor" || COLORTERM === "24bit") return 24;
  return $indexOf(TERM, "xterm-256", 0) === 0 ? 8 : TERM === "" && !COLORTERM ? 1 : 4;
}

function hasColors(count: Value): boolean {
  return (typeof count === "number" ? count : 16) <= 1 << getColorDepth();
}
