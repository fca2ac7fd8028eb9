// The message of a failed `strictEqual` or `deepStrictEqual`.

import { inspect } from "./inspect.ts";

/** Two primitives that are no longer together stand on one line. */
const SHORT = 12;

function linesOf(value: Value): string[] {
  const options = { compact: false, customInspect: false, depth: 1000, maxArrayLength: Infinity, sorted: true };
  return inspect(value, options).split("\n");
}

/** Marks the lines that only one has. A comma at the end does not count. */
function compared(ours: string[], theirs: string[]): string[] {
  const isSame = (i: number, j: number): boolean => ours[i]?.replace(/,$/, "") === theirs[j]?.replace(/,$/, "");
  const common = Array.from({ length: ours.length + 1 }, () => new Int32Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      common[i][j] = isSame(i, j) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const lines: string[] = [];
  for (let i = 0, j = 0; i < ours.length || j < theirs.length;) {
    if (isSame(i, j)) {
      lines.push(`  ${ours[i].endsWith(",") ? ours[i] : theirs[j]}`);
      [i, j] = [i + 1, j + 1];
    } else if (j === theirs.length || (i < ours.length && common[i + 1][j] >= common[i][j + 1])) {
      lines.push(`+ ${ours[i++]}`);
    } else {
      lines.push(`- ${theirs[j++]}`);
    }
  }
  return lines;
}

export function difference(actual: Value, expected: Value, isDeep: boolean): string {
  const [ours, theirs] = [linesOf(actual), linesOf(expected)];
  const headline = `Expected values to be strictly ${isDeep ? "deep-equal" : "equal"}:\n`;
  const quotes = 2 * [actual, expected].filter((value) => typeof value === "string").length;
  if (ours.length + theirs.length === 2 && ours[0].length + theirs[0].length - quotes <= SHORT) {
    return `${headline}\n${ours[0]} !== ${theirs[0]}\n`;
  }
  return `${headline}+ actual - expected\n\n${compared(ours, theirs).join("\n")}\n`;
}
