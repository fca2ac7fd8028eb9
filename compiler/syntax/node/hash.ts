// MD5, SHA-1 and SHA-256, after RFC 1321 and FIPS 180-4. Each folds blocks of 16 words into a state.

import { toBuffer } from "./buffer.ts";
import { decode } from "./encodings.ts";
import { coded } from "./errors.ts";
import { dataOf } from "./files.ts";

const BLOCK_BYTES = 64;

function rotated(word: number, left: number): number {
  return (word << left) | (word >>> (32 - left));
}

/** The first 32 bits of the fraction of a root of each of the first primes. */
function rootsOfPrimes(count: number, root: (prime: number) => number): Int32Array {
  const primes: number[] = [];
  for (let number = 2; primes.length < count; number++) {
    if (primes.every((prime) => number % prime !== 0)) primes.push(number);
  }
  return new Int32Array(primes.map((prime) => (root(prime) % 1) * 2 ** 32));
}

const SINES = new Int32Array(64).map((_, index) => Math.abs(Math.sin(index + 1)) * 2 ** 32);
const MD5_SHIFTS = [7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21];
const CUBE_ROOTS = rootsOfPrimes(64, Math.cbrt);

function foldMd5(state: Int32Array, words: Int32Array): void {
  let [a, b, c, d] = [state[0], state[1], state[2], state[3]];
  for (let i = 0; i < 64; i++) {
    const round = i >> 4;
    const mixed =
      round === 0 ? (b & c) | (~b & d) : round === 1 ? (d & b) | (~d & c) : round === 2 ? b ^ c ^ d : c ^ (b | ~d);
    const index = round === 0 ? i : round === 1 ? 5 * i + 1 : round === 2 ? 3 * i + 5 : 7 * i;
    const sum = (a + mixed + SINES[i] + words[index & 15]) | 0;
    [a, d, c, b] = [d, c, b, (b + rotated(sum, MD5_SHIFTS[4 * round + (i & 3)])) | 0];
  }
  [a, b, c, d].forEach((word, index) => (state[index] += word));
}

function foldSha1(state: Int32Array, words: Int32Array): void {
  let [a, b, c, d, e] = [state[0], state[1], state[2], state[3], state[4]];
  for (let i = 0; i < 80; i++) {
    if (i >= 16) words[i] = rotated(words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16], 1);
    const mixed = i < 20 ? (b & c) | (~b & d) : i >= 40 && i < 60 ? (b & c) | (b & d) | (c & d) : b ^ c ^ d;
    const constant = i < 20 ? 0x5a827999 : i < 40 ? 0x6ed9eba1 : i < 60 ? 0x8f1bbcdc : 0xca62c1d6;
    [e, d, c, b, a] = [d, c, rotated(b, 30), a, (rotated(a, 5) + mixed + e + constant + words[i]) | 0];
  }
  [a, b, c, d, e].forEach((word, index) => (state[index] += word));
}

function foldSha256(state: Int32Array, words: Int32Array): void {
  let [a, b, c, d, e, f, g, h] = [state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]];
  for (let i = 0; i < 64; i++) {
    if (i >= 16) {
      const [x, y] = [words[i - 15], words[i - 2]];
      const spread = (rotated(x, 25) ^ rotated(x, 14) ^ (x >>> 3)) + (rotated(y, 15) ^ rotated(y, 13) ^ (y >>> 10));
      words[i] = words[i - 16] + words[i - 7] + spread;
    }
    const first =
      h + (rotated(e, 26) ^ rotated(e, 21) ^ rotated(e, 7)) + ((e & f) ^ (~e & g)) + CUBE_ROOTS[i] + words[i];
    const second = (rotated(a, 30) ^ rotated(a, 19) ^ rotated(a, 10)) + ((a & b) ^ (a & c) ^ (b & c));
    [h, g, f, e, d, c, b, a] = [g, f, e, (d + first) | 0, c, b, a, (first + second) | 0];
  }
  [a, b, c, d, e, f, g, h].forEach((word, index) => (state[index] += word));
}

export class Hash {
  #name: string;
  #state: Int32Array;
  #block = new Uint8Array(BLOCK_BYTES);
  #words = new Int32Array(80);
  #length = 0;
  #isDone = false;

  constructor(name: string) {
    this.#name = name.toLowerCase().replace("-", "");
    const start = new Int32Array([0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0]);
    if (this.#name === "sha256") this.#state = rootsOfPrimes(8, Math.sqrt);
    else
      this.#state =
        this.#name === "sha1" ? start : this.#name === "md5" ? start.slice(0, 4) : $stop(`the hash ${name}`);
  }

  update(data: Value, encoding?: Value): this {
    if (this.#isDone) throw coded(new Error("Digest already called"), "ERR_CRYPTO_HASH_FINALIZED");
    const bytes = dataOf(data, encoding);
    for (let i = 0; i < bytes.length; i++) {
      this.#block[this.#length++ % BLOCK_BYTES] = bytes[i];
      if (this.#length % BLOCK_BYTES === 0) this.#fold();
    }
    return this;
  }

  copy(): Hash {
    const copy = new Hash(this.#name);
    [copy.#state, copy.#block, copy.#length] = [this.#state.slice(), this.#block.slice(), this.#length];
    return copy;
  }

  digest(encoding?: Value): Value {
    const isLittle = this.#name === "md5";
    const padding = new Uint8Array(((BLOCK_BYTES + 55 - (this.#length % BLOCK_BYTES)) % BLOCK_BYTES) + 9);
    padding[0] = 0x80;
    for (let i = 0; i < 8; i++) padding[padding.length - (isLittle ? 8 - i : i + 1)] = (this.#length * 8) / 256 ** i;
    this.update(padding).#isDone = true;
    const bytes = new Uint8Array(4 * this.#state.length).map(
      (_, i) => this.#state[i >> 2] >> (8 * (isLittle ? i & 3 : ~i & 3)),
    );
    return encoding && encoding !== "buffer" ? decode(bytes, encoding) : toBuffer(bytes);
  }

  #fold(): void {
    const [block, flip] = [this.#block, this.#name === "md5" ? 0 : 3];
    for (let at = 0; at < BLOCK_BYTES; at += 4) {
      const low = block[at ^ flip] | (block[(at + 1) ^ flip] << 8);
      this.#words[at >> 2] = low | (block[(at + 2) ^ flip] << 16) | (block[(at + 3) ^ flip] << 24);
    }
    (this.#name === "md5" ? foldMd5 : this.#name === "sha1" ? foldSha1 : foldSha256)(this.#state, this.#words);
  }
}

/** RFC 2104. */
export class Hmac {
  #inner: Hash;
  #outer: Hash;

  constructor(name: string, key: Uint8Array) {
    const block = new Uint8Array(BLOCK_BYTES);
    block.set(key.length > BLOCK_BYTES ? new Hash(name).update(key).digest() : key);
    [this.#inner, this.#outer] = [0x36, 0x5c].map((pad) => new Hash(name).update(block.map((byte) => byte ^ pad)));
  }

  update(data: Value, encoding?: Value): this {
    this.#inner.update(data, encoding);
    return this;
  }

  digest(encoding?: Value): Value {
    return this.#outer.update(this.#inner.digest()).digest(encoding);
  }
}
