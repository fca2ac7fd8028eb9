// Clocks.

import { throwTypeError } from "./arguments.ts";

export const performance = {
  $tag: "Performance",
  [Symbol.toStringTag]: "Performance",

  now(): number {
    if (this !== performance) throwTypeError("the receiver is not `performance`");
    return $clock(1);
  },
};

export function tick(): number {
  return $clock(2);
}

export function tick_d(): number {
  return $clock(2);
}
