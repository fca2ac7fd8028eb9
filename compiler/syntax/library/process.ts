// `process`: arguments, exit and the output streams.

import { isNullish, requirePresent } from "./arguments.ts";

const stdout = {
  $tag: "Object",

  write(text: Value, options: Value): boolean {
    return write(this, text, options);
  },
};

const stderr = {
  $tag: "Object",

  write(text: Value, options: Value): boolean {
    return write(this, text, options);
  },
};

export const process = {
  $tag: "process",
  [Symbol.toStringTag]: "process",
  stdout,
  stderr,

  get argv(): Value {
    return CommandLine.$get();
  },
  set argv(words: Value) {
    CommandLine.$words = words;
    CommandLine.$isSet = true;
  },

  set exitCode(status: Value) {
    Ending.$status = statusOf(status);
  },
  get exitCode(): Value {
    return Ending.$status ?? undefined;
  },

  exit(...status: Value[]): never {
    return $exit((status.length === 0 ? Ending.$status : statusOf(status[0])) ?? 0);
  },
};

class Ending {
  static $status: number | null = null;
}

/** Runs after the program's last statement. */
export function $finish(): void {
  const status = Ending.$status;
  if (status !== null) $exit(status);
}

export function exitStatus(): number | null {
  return Ending.$status;
}

function statusOf(value: Value): number | null {
  if (isNullish(value)) return null;
  if (typeof value !== "number" || (value | 0) !== value) $unsupported("an exit status that is not an integer");
  return value | 0;
}

/** Keeps `process.argv` one array, which a program may change or replace. */
class CommandLine {
  static $words: Value = null;
  static $isSet = false;

  static $get(): Value {
    $lock(CommandLine);
    if (!CommandLine.$isSet) {
      // The executable stands for both the engine and the script.
      const words = $arguments();
      const all = [words[0]];
      for (let i = 0; i < words.length; i++) $push(all, words[i]);
      CommandLine.$words = all;
      CommandLine.$isSet = true;
    }
    const words = CommandLine.$words;
    $unlock(CommandLine);
    return words;
  }
}

function write(stream: Value, text: Value, options: Value): boolean {
  requirePresent(stream);
  if (stream !== stdout && stream !== stderr) $unsupported("a stream's write on another object");
  if (typeof text !== "string") $unsupported("writing what is not a string to a stream");
  if (options !== undefined) $unsupported("writing to a stream with an encoding or a callback");
  $write(stream === stdout ? 1 : 2, text);
  return true;
}
