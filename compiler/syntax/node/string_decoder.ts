// `node:string_decoder`.

import { bytesOf, decode, joined, requireEncoding, unfinishedBytes } from "./encodings.ts";
import { wrongType } from "./errors.ts";

export class StringDecoder {
  encoding: string;
  #held: Uint8Array = new Uint8Array(0);

  constructor(encoding?: Value) {
    this.encoding = requireEncoding(encoding);
  }

  write(chunk: Value): string {
    if (typeof chunk === "string") return chunk;
    const given = bytesOf(chunk);
    if (given === undefined) throw wrongType("buf", "an instance of Buffer, TypedArray, or DataView", chunk);
    const bytes = this.#held.length === 0 ? given : joined([this.#held, given]);
    const whole = bytes.length - unfinishedBytes(bytes, this.encoding);
    this.#held = joined([bytes.subarray(whole)]);
    return decode(bytes, this.encoding, 0, whole);
  }

  end(chunk?: Value): string {
    const text = (chunk === undefined ? "" : this.write(chunk)) + decode(this.#held, this.encoding);
    this.#held = new Uint8Array(0);
    return text;
  }
}
