// `process`: arguments, exit and the output streams.

import { isNullish } from "./arguments.ts";

const stdout = {
  $tag: "Object",

  write(text: Value, options: Value): boolean {
    return write(1, text, options);
  },
};

const stderr = {
  $tag: "Object",

  write(text: Value, options: Value): boolean {
    return write(2, text, options);
  },
};

export const process = {
  $tag: "process",
  stdout,
  stderr,

  get argv(): string[] {
    return CommandLine.$get();
  },

  set exitCode(_status: Value) {
    $unsupported("process.exitCode");
  },
  get exitCode(): Value {
    return $unsupported("process.exitCode");
  },

  exit(status: Value): never {
    if (isNullish(status)) $exit(0);
    if (typeof status !== "number" || (status | 0) !== status) $unsupported("process.exit of what is not an integer");
    return $exit(status | 0);
  },
};

/** Keeps `process.argv` one array, which a program may change. */
class CommandLine {
  static $words: string[] | null = null;

  static $get(): string[] {
    $lock(CommandLine);
    if (CommandLine.$words === null) {
      // The executable stands for both the engine and the script.
      const words = $arguments();
      CommandLine.$words = [words[0], ...words];
    }
    const words = CommandLine.$words;
    $unlock(CommandLine);
    return words;
  }
}

function write(stream: 1 | 2, text: Value, options: Value): boolean {
  if (typeof text !== "string") $unsupported("writing what is not a string to a stream");
  if (options !== undefined) $unsupported("writing to a stream with an encoding or a callback");
  $write(stream, text);
  return true;
}
