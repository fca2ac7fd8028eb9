// `Boolean` and the methods of `true` and `false`.

import { unwrapped, wrapped } from "./wrapper.ts";

export class Boolean {
  constructor(value: Value) {
    return $reflects() ? wrapped(!!value, $prototypeOf(this)) : $unsupported("new Boolean, under another name");
  }

  static $call(value: Value): boolean {
    return !!value;
  }

  toString(): string {
    return `${booleanOf(this)}`;
  }

  valueOf(): boolean {
    return booleanOf(this);
  }
}

function booleanOf(receiver: Value): boolean {
  return typeof receiver === "boolean" ? receiver : unwrapped(receiver, "boolean");
}
