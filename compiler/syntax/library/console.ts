// `console` and `println`. The layout of values is the runtime's, unless `node/printer.ts` is part of the program.

import { isProvided, provided } from "./provided.ts";

export const console = {
  $tag: "console",
  [Symbol.toStringTag]: "console",

  log(...values: Value[]): void {
    print(1, values);
  },
  log$0(): void {
    if ($provides()) print(1, []);
    else $print(1);
  },
  log$1(a: Value): void {
    if ($provides()) print(1, [a]);
    else $print(1, a);
  },
  log$2(a: Value, b: Value): void {
    if ($provides()) print(1, [a, b]);
    else $print(1, a, b);
  },
  log$3(a: Value, b: Value, c: Value): void {
    if ($provides()) print(1, [a, b, c]);
    else $print(1, a, b, c);
  },
  log$4(a: Value, b: Value, c: Value, d: Value): void {
    if ($provides()) print(1, [a, b, c, d]);
    else $print(1, a, b, c, d);
  },
  log$5(a: Value, b: Value, c: Value, d: Value, e: Value): void {
    if ($provides()) print(1, [a, b, c, d, e]);
    else $print(1, a, b, c, d, e);
  },
  log$6(a: Value, b: Value, c: Value, d: Value, e: Value, f: Value): void {
    if ($provides()) print(1, [a, b, c, d, e, f]);
    else $print(1, a, b, c, d, e, f);
  },

  info(...values: Value[]): void {
    print(1, values);
  },
  debug(...values: Value[]): void {
    print(1, values);
  },
  error(...values: Value[]): void {
    print(2, values);
  },
  warn(...values: Value[]): void {
    print(2, values);
  },

  assert(condition: Value, ...values: Value[]): void {
    if (condition) return;
    if (typeof values[0] === "string") values[0] = `Assertion failed: ${values[0]}`;
    else values = ["Assertion failed", ...values];
    console.warn(...values);
  },

  clear(...values: Value[]): void {
    provided("printer").clear(...values);
  },
  count(...values: Value[]): void {
    provided("printer").count(...values);
  },
  countReset(...values: Value[]): void {
    provided("printer").countReset(...values);
  },
  dir(...values: Value[]): void {
    provided("printer").dir(...values);
  },
  group(...values: Value[]): void {
    provided("printer").group(...values);
  },
  groupCollapsed(...values: Value[]): void {
    provided("printer").groupCollapsed(...values);
  },
  groupEnd(...values: Value[]): void {
    provided("printer").groupEnd(...values);
  },
  table(...values: Value[]): void {
    provided("printer").table(...values);
  },
  time(...values: Value[]): void {
    provided("printer").time(...values);
  },
  timeEnd(...values: Value[]): void {
    provided("printer").timeEnd(...values);
  },
  timeLog(...values: Value[]): void {
    provided("printer").timeLog(...values);
  },
  trace(...values: Value[]): void {
    provided("printer").trace(...values);
  },
};

function print(stream: 1 | 2, values: Value[]): void {
  if ($provides() && isProvided("printer")) provided("printer").print(stream, values);
  else $printAll(stream, values);
}

export function println(...values: Value[]): void {
  if (values.length === 0) console.log();
  else console.log(values[0]);
}
