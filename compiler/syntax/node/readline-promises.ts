// `node:readline/promises`.

import * as lines from "./lines.ts";

export class Interface extends lines.Interface {
  question(query: string): Promise<string> {
    return new Promise((resolve) => super.question(query, resolve));
  }
}

export function createInterface(input: Value, output?: Value): Interface {
  return new Interface(input, output);
}
