// `Boolean` and the methods of `true` and `false`.

import { throwTypeError } from "./arguments.ts";

export class Boolean {
  constructor() {
    $unsupported("new Boolean");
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
  return typeof receiver === "boolean" ? receiver : throwTypeError("the receiver is not a boolean");
}
