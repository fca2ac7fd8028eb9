// `console` and `println`. The layout of values is the runtime's.

export const console = {
  $tag: "console",
  [Symbol.toStringTag]: "console",

  log(...values: Value[]): void {
    $printAll(1, values);
  },
  log$0(): void {
    $print(1);
  },
  log$1(a: Value): void {
    $print(1, a);
  },
  log$2(a: Value, b: Value): void {
    $print(1, a, b);
  },
  log$3(a: Value, b: Value, c: Value): void {
    $print(1, a, b, c);
  },
  log$4(a: Value, b: Value, c: Value, d: Value): void {
    $print(1, a, b, c, d);
  },
  log$5(a: Value, b: Value, c: Value, d: Value, e: Value): void {
    $print(1, a, b, c, d, e);
  },
  log$6(a: Value, b: Value, c: Value, d: Value, e: Value, f: Value): void {
    $print(1, a, b, c, d, e, f);
  },

  info(...values: Value[]): void {
    $printAll(1, values);
  },
  debug(...values: Value[]): void {
    $printAll(1, values);
  },
  error(...values: Value[]): void {
    $printAll(2, values);
  },
  warn(...values: Value[]): void {
    $printAll(2, values);
  },

  assert(condition: Value, ...values: Value[]): void {
    if (condition) return;
    if (typeof values[0] === "string") values[0] = `Assertion failed: ${values[0]}`;
    else values = ["Assertion failed", ...values];
    console.warn(...values);
  },
};

export function println(...values: Value[]): void {
  if (values.length === 0) console.log();
  else console.log(values[0]);
}
