// `TextEncoder` and `TextDecoder`.

import { bytesOf, decode, joined, unfinishedBytes, utf8Bytes } from "./encodings.ts";
import { coded, wrongType } from "./errors.ts";

export class TextEncoder {
  get encoding(): string {
    return "utf-8";
  }

  encode(text: Value = ""): Uint8Array {
    return utf8Bytes(`${text}`);
  }

  encodeInto(text: string, target: Uint8Array): { read: number; written: number } {
    const bytes = utf8Bytes(text);
    let written = Math.min(bytes.length, target.length);
    while (bytes[written] >> 6 === 2) written--;
    target.set(bytes.subarray(0, written));
    return { read: decode(bytes, "utf8", 0, written).length, written };
  }
}

export class TextDecoder {
  #encoding: string;
  #isFatal: boolean;
  #keepsMark: boolean;
  #isAtStart = true;
  #held: Uint8Array = new Uint8Array(0);

  constructor(label: Value = "utf-8", options?: Value) {
    const name = `${label}`.trim().toLowerCase();
    if (name === "utf-8" || name === "utf8" || name === "unicode-1-1-utf-8") this.#encoding = "utf-8";
    else this.#encoding = name === "utf-16le" || name === "utf-16" ? "utf-16le" : $stop(`a TextDecoder for ${name}`);
    this.#isFatal = !!options?.fatal;
    this.#keepsMark = !!options?.ignoreBOM;
  }

  get encoding(): string {
    return this.#encoding;
  }

  get fatal(): boolean {
    return this.#isFatal;
  }

  get ignoreBOM(): boolean {
    return this.#keepsMark;
  }

  decode(input: Value = new Uint8Array(0), options?: Value): string {
    const given = bytesOf(input instanceof ArrayBuffer ? new Uint8Array(input) : input);
    if (given === undefined) throw wrongType("input", "an instance of ArrayBuffer or ArrayBufferView", input);
    const [isUtf8, goesOn] = [this.#encoding === "utf-8", !!options?.stream];
    const bytes = this.#held.length === 0 ? given : joined([this.#held, given]);
    const whole = bytes.length - (goesOn ? unfinishedBytes(bytes, isUtf8 ? "utf8" : "utf16le") : 0);
    this.#held = joined([bytes.subarray(whole)]);
    const raw = decode(bytes, this.#encoding, 0, whole);
    const text = isUtf8 ? raw : raw.toWellFormed() + "\ufffd".repeat(whole % 2);
    if (this.#isFatal && (isUtf8 ? !isEncodingOf(text, bytes) : text !== raw)) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw coded(new TypeError(message), "ERR_ENCODING_INVALID_ENCODED_DATA");
    }
    const hasMark = this.#isAtStart && !this.#keepsMark && text.startsWith("\ufeff");
    this.#isAtStart = !goesOn || (this.#isAtStart && text === "");
    return hasMark ? text.slice(1) : text;
  }
}

export function isEncodingOf(text: string, bytes: Uint8Array): boolean {
  return !text.includes("\ufffd") || utf8Bytes(text).every((byte, index) => byte === bytes[index]);
}
