// `node:readline`.

import { Interface } from "./lines.ts";

export { Interface };
export * as promises from "./readline-promises.ts";

export function createInterface(input: Value, output?: Value): Interface {
  return new Interface(input, output);
}

export function clearLine(stream: Value, direction: number, callback?: Callback): boolean {
  return stream.write(`\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`, callback);
}

export function clearScreenDown(stream: Value, callback?: Callback): boolean {
  return stream.write("\x1b[0J", callback);
}

export function cursorTo(stream: Value, column: number, row?: Value, callback?: Callback): boolean {
  return typeof row === "number"
    ? stream.write(`\x1b[${row + 1};${column + 1}H`, callback)
    : stream.write(`\x1b[${column + 1}G`, row ?? callback);
}

export function moveCursor(stream: Value, right: number, down: number, callback?: Callback): boolean {
  const step = (count: number, forward: string, back: string): string =>
    count ? `\x1b[${Math.abs(count)}${count > 0 ? forward : back}` : "";
  return stream.write(step(right, "C", "D") + step(down, "B", "A"), callback);
}
