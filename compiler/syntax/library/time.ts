// Clocks.

import { throwTypeError } from "./arguments.ts";

export class Date {
  constructor() {
    $unsupported("Date objects");
  }

  static $call(): never {
    return $unsupported("Date()");
  }

  static now(): number {
    return $floor($clock(0));
  }
}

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
