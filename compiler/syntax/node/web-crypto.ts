// The global `crypto`.

import { bytesOf, decode } from "./encodings.ts";
import { wrongType } from "./errors.ts";
import { randomFill } from "./syscalls.ts";

export function getRandomValues(view: Value): Value {
  const bytes = bytesOf(view);
  if (bytes === undefined) throw wrongType("typedArray", "an integer-type TypedArray", view);
  randomFill(bytes);
  return view;
}

export function randomUUID(): string {
  const bytes = randomFill(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return [0, 4, 6, 8, 10].map((start, index, starts) => decode(bytes, "hex", start, starts[index + 1] ?? 16)).join("-");
}

export const crypto = {
  getRandomValues,
  randomUUID,
  get subtle(): never {
    return $stop("`crypto.subtle`");
  },
};
