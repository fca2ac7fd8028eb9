// All of `console`, for a program that needs more than the runtime's.

import { format } from "./format.ts";
import { inspect } from "./inspect.ts";
import { widthOf } from "./inspect-layout.ts";

export { inspectCustom } from "./inspect.ts";

const counts = new Map<string, number>();
const starts = new Map<string, number>();
let indentation = "";

function writeLine(stream: 1 | 2, text: string): void {
  $writeText(stream, `${indentation === "" ? text : indentation + text.replaceAll("\n", `\n${indentation}`)}\n`);
}

function elapsed(label: string, values: Value[]): void {
  if (!starts.has(label)) return process.emitWarning(`No such label '${label}'`);
  const time = performance.now() - starts.get(label)!;
  console.log(
    `%s: %s`,
    label,
    time < 1000 ? `${Number(time.toFixed(3))}ms` : `${(time / 1000).toFixed(3)}s`,
    ...values,
  );
}

function cellOf(value: Value): string {
  const isLarge = typeof value === "object" && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** Each column with its heading first. */
function columnsOf(data: Value, wanted: string[] | undefined): string[][] {
  const numbered = (): string[] => ["(iteration index)", ...[...data].map((_, index) => `${index}`)];
  if (data instanceof Set) return [numbered(), ["Values", ...[...data].map(cellOf)]];
  if (data instanceof Map)
    return [numbered(), ["Key", ...[...data.keys()].map(cellOf)], ["Values", ...[...data.values()].map(cellOf)]];
  const [names, rows] = [Object.keys(data), Object.values(data) as Value[]];
  const isPrimitive = (row: Value): boolean => row === null || (typeof row !== "object" && typeof row !== "function");
  // An object gives the keys Node's order, with the numbers first.
  const keys = Object.keys(
    Object.fromEntries(
      (wanted ?? rows.flatMap((row) => (isPrimitive(row) ? [] : Object.keys(row)))).map((key) => [key, 0]),
    ),
  );
  const columns = keys.map((key) => [
    key,
    ...rows.map((row) => (!isPrimitive(row) && Object.hasOwn(row, key) ? cellOf(row[key]) : "")),
  ]);
  if (wanted === undefined && rows.some(isPrimitive))
    columns.push(["Values", ...rows.map((row) => (isPrimitive(row) ? cellOf(row) : ""))]);
  return [["(index)", ...names], ...columns];
}

function drawn(columns: string[][]): string {
  const widths = columns.map((column) => column.reduce((most, cell) => Math.max(most, widthOf(cell)), 0));
  const rule = (left: string, middle: string, right: string): string =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [heading, ...rows] = columns[0].map(
    (_, row) =>
      `│ ${columns.map((column, at) => column[row] + " ".repeat(widths[at] - widthOf(column[row]))).join(" │ ")} │`,
  );
  return [rule("┌", "┬", "┐"), heading, rule("├", "┼", "┤"), ...rows, rule("└", "┴", "┘")].join("\n");
}

export const printer = {
  print(stream: 1 | 2, values: Value[]): void {
    writeLine(stream, format(...values));
  },
  dir(value: Value, options?: Value): void {
    writeLine(1, inspect(value, { customInspect: false, ...options }));
  },
  table(data: Value, wanted?: string[]): void {
    console.log(typeof data === "object" && data !== null ? drawn(columnsOf(data, wanted)) : data);
  },
  trace(...values: Value[]): void {
    console.error(["Trace", format(...values)].filter((part) => part !== "").join(": "));
  },
  clear(): void {
    if (process.stdout.isTTY) $writeText(1, "\x1b[1;1H\x1b[0J");
  },

  group(...values: Value[]): void {
    if (values.length > 0) console.log(...values);
    indentation += "  ";
  },
  groupCollapsed(...values: Value[]): void {
    printer.group(...values);
  },
  groupEnd(): void {
    indentation = indentation.slice(2);
  },

  count(label: Value = "default"): void {
    counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
    console.log(`${label}: ${counts.get(`${label}`)}`);
  },
  countReset(label: Value = "default"): void {
    counts.delete(`${label}`);
  },

  time(label: Value = "default"): void {
    if (!starts.has(`${label}`)) starts.set(`${label}`, performance.now());
  },
  timeLog(label: Value = "default", ...values: Value[]): void {
    elapsed(`${label}`, values);
  },
  timeEnd(label: Value = "default"): void {
    elapsed(`${label}`, []);
    starts.delete(`${label}`);
  },
};

/** For the definition of a class whose instances inspect themselves. */
export function usePrinter(): void {
  $provide("printer", printer);
}
