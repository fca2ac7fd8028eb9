// `process.stdin`.

import { ReadStream } from "./file-streams.ts";
import { isatty } from "./tty.ts";

let stream: Value;

export function stdin(): Value {
  if (stream !== undefined) return stream;
  stream = new ReadStream(undefined, { fd: 0, autoClose: false });
  return isatty(0) ? Object.assign(stream, { isTTY: true, setRawMode: () => $stop("`setRawMode`") }) : stream;
}
