// `node:crypto`: hashes and random values.

import { toBuffer } from "./buffer.ts";
import { coded, requireInteger, requireString } from "./errors.ts";
import { dataOf } from "./files.ts";
import { Hash, Hmac } from "./hash.ts";
import { randomFill } from "./syscalls.ts";

export { Hash, Hmac };
export { crypto as webcrypto, getRandomValues, randomUUID } from "./web-crypto.ts";

export function createHash(algorithm: Value): Hash {
  return new Hash(requireString("algorithm", algorithm));
}

export function createHmac(algorithm: Value, key: Value): Hmac {
  return new Hmac(requireString("hmac", algorithm), dataOf(key, "utf8", "key"));
}

export function hash(algorithm: Value, data: Value, encoding = "hex"): Value {
  return createHash(algorithm).update(data).digest(encoding);
}

export function randomBytes(size: Value, callback?: Callback): Value {
  const bytes = toBuffer(randomFill(new Uint8Array(requireInteger("size", size, 0, 2147483647))));
  return callback === undefined ? bytes : void setImmediate(callback, null, bytes);
}

export function randomFillSync(view: Value, offset = 0, size = view.byteLength - offset): Value {
  randomFill(dataOf(view, undefined, "buf").subarray(offset, offset + size));
  return view;
}

export function randomInt(least: number, limit?: number): number {
  if (limit === undefined) [least, limit] = [0, least];
  const range = requireInteger("max", limit, least + 1, least + 2 ** 48 - 1) - least;
  for (;;) {
    const number = randomFill(new Uint8Array(6)).reduce((sum, byte) => sum * 256 + byte, 0);
    if (number < 2 ** 48 - (2 ** 48 % range)) return least + (number % range);
  }
}

export function timingSafeEqual(a: Value, b: Value): boolean {
  const [first, second] = [dataOf(a, undefined, "buf1"), dataOf(b, undefined, "buf2")];
  if (first.length !== second.length) {
    throw coded(new RangeError("Input buffers must have the same byte length"), "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH");
  }
  return first.reduce((difference, byte, index) => difference | (byte ^ second[index]), 0) === 0;
}
