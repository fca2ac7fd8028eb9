// Streams that read or write one file. They have the usual events and methods, and none of the machinery of `node:stream`.

import { Buffer, toBuffer } from "./buffer.ts";
import { coded } from "./errors.ts";
import { EventEmitter } from "./events.ts";
import { closeSync, dataOf, openSync, optionsOf, readSync, writeAll } from "./files.ts";
import { StringDecoder } from "./string_decoder.ts";

const CHUNK_BYTES = 65536;

abstract class FileStream extends EventEmitter {
  fd: number | null;
  destroyed = false;
  #closes: boolean;

  constructor(
    public path: Value,
    options: Value,
    flags: string,
  ) {
    super();
    this.fd = options.fd ?? null;
    this.#closes = options.autoClose ?? true;
    if (this.fd === null) {
      this._later(() => {
        this.emit("open", (this.fd = openSync(path, options.flags ?? flags, options.mode)));
        this.emit("ready");
      });
    }
  }

  /** In a later turn of the event loop. A system call that fails there destroys the stream. */
  _later(step: Callback): void {
    setImmediate(() => this._attempt(step));
  }

  _attempt(step: Callback): void {
    try {
      if (!this.destroyed) step();
    } catch (error: Value) {
      if (error?.syscall === undefined) throw error;
      this.destroy(error);
    }
  }

  destroy(error?: Value): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    setImmediate(() => {
      if (this.fd !== null && this.#closes) closeSync(this.fd);
      if (error) this.emit("error", error);
      this.emit("close");
    });
    return this;
  }
}

export class ReadStream extends FileStream {
  bytesRead = 0;
  readable = true;
  readableEnded = false;
  readableFlowing: boolean | null = null;
  #options: Value;
  #decoder: StringDecoder | undefined;
  #chunks: Value[] = [];
  #isAsking = false;
  #isExhausted = false;
  #cancel: Callback | undefined;

  constructor(path: Value, options: Value) {
    super(path, options, "r");
    this.#options = options;
    if (options.encoding) this.setEncoding(options.encoding);
  }

  setEncoding(encoding: Value): this {
    this.#decoder = new StringDecoder(encoding);
    return this;
  }

  on(event: Value, listener: Value): this {
    super.on(event, listener);
    if (event === "data" && this.readableFlowing !== false) this.resume();
    if (event === "readable") this.#ask();
    return this;
  }

  addListener(event: Value, listener: Value): this {
    return this.on(event, listener);
  }

  resume(): this {
    this.readableFlowing = true;
    process.nextTick(() => this.#flow());
    return this;
  }

  pause(): this {
    this.readableFlowing = false;
    this.#cancel?.();
    return this;
  }

  isPaused(): boolean {
    return this.readableFlowing === false;
  }

  destroy(error?: Value): this {
    this.#cancel?.();
    this.readable = false;
    return super.destroy(error);
  }

  close(callback?: Callback): void {
    if (callback !== undefined) this.once("close", callback);
    this.destroy();
  }

  /** All that has arrived, or `null`. */
  read(size?: number): Value {
    if (size !== undefined) $stop("`read` of a stream with a size");
    const chunks = this.#chunks.splice(0);
    if (this.#isExhausted) process.nextTick(() => this.#end());
    else this.#ask();
    if (chunks.length <= 1) return chunks[0] ?? null;
    return this.#decoder === undefined ? Buffer.concat(chunks) : chunks.join("");
  }

  pipe(target: Value, options?: Value): Value {
    const ends = options?.end !== false && target !== process.stdout && target !== process.stderr;
    this.on("data", (chunk: Value) => target.write(chunk)).once("end", () => ends && target.end());
    return target;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Value> {
    let wake: Callback | undefined;
    let failure: Value;
    this.on("readable", () => wake?.())
      .on("close", () => wake?.())
      .on("error", (error: Value) => (failure = error));
    try {
      for (;;) {
        const chunk = this.read();
        if (chunk !== null) yield chunk;
        else if (failure !== undefined) throw failure;
        else if (this.readableEnded) return;
        else await new Promise((resolve) => (wake = resolve));
      }
    } finally {
      this.destroy();
    }
  }

  #flow(): void {
    while (this.readableFlowing && this.#chunks.length > 0) this.emit("data", this.#chunks.shift());
    if (this.readableFlowing) this.#isExhausted ? this.#end() : this.#ask();
  }

  #end(): void {
    if (this.readableEnded || this.#chunks.length > 0) return;
    this.readableEnded = true;
    this.emit("end");
    this.destroy();
  }

  #ask(): void {
    if (this.#isAsking || this.#isExhausted || this.destroyed) return;
    this.#isAsking = true;
    if (this.fd !== 0) return this._later(() => this.#receive());
    // Standard input may have nothing for a long time, and keeps the program running only while it is wanted.
    const watch = $watch(this.fd, () => this._attempt(() => this.#receive()));
    this.#cancel = () => {
      watch.cancel();
      this.#isAsking = false;
    };
  }

  #receive(): void {
    const { start, end = Infinity, highWaterMark = CHUNK_BYTES } = this.#options;
    const position = (start ?? 0) + this.bytesRead;
    const room = new Uint8Array(Math.max(Math.min(highWaterMark, end + 1 - position), 0));
    const count = readSync(this.fd, room, 0, room.length, start === undefined ? -1 : position);
    const bytes = toBuffer(room.slice(0, count));
    const chunk = this.#decoder === undefined ? bytes : count > 0 ? this.#decoder.write(bytes) : this.#decoder.end();
    this.bytesRead += count;
    [this.#isAsking, this.#isExhausted] = [false, count === 0];
    if (chunk.length > 0) this.#chunks.push(chunk);
    if (this.listenerCount("readable") === 0) this.#flow();
    else if (chunk.length > 0 || this.#isExhausted) this.emit("readable");
    else this.#ask();
  }
}

export class WriteStream extends FileStream {
  bytesWritten = 0;
  writable = true;
  writableEnded = false;
  writableFinished = false;
  #encoding: Value;
  #heldBytes = 0;
  #needsDrain = false;

  constructor(path: Value, options: Value) {
    super(path, options, "w");
    this.#encoding = options.encoding;
  }

  write(data: Value, ...rest: Value[]): boolean {
    const callback = typeof rest.at(-1) === "function" ? rest.pop() : undefined;
    const bytes = dataOf(data, rest[0] ?? this.#encoding, "chunk");
    if (this.writableEnded) {
      this.destroy(coded(new Error("write after end"), "ERR_STREAM_WRITE_AFTER_END"));
      return false;
    }
    this.#heldBytes += bytes.length;
    this._later(() => {
      writeAll(this.fd!, bytes);
      this.bytesWritten += bytes.length;
      if ((this.#heldBytes -= bytes.length) === 0 && this.#needsDrain) {
        this.#needsDrain = false;
        if (!this.writableEnded) this.emit("drain");
      }
      callback?.(null);
    });
    this.#needsDrain ||= this.#heldBytes >= CHUNK_BYTES;
    return this.#heldBytes < CHUNK_BYTES;
  }

  end(...rest: Value[]): this {
    const callback = typeof rest.at(-1) === "function" ? rest.pop() : undefined;
    if (rest[0] !== undefined && rest[0] !== null) this.write(rest[0], rest[1]);
    [this.writableEnded, this.writable] = [true, false];
    this._later(() => {
      this.writableFinished = true;
      callback?.(null);
      this.emit("finish");
      this.destroy();
    });
    return this;
  }

  close(callback?: Callback): void {
    if (callback !== undefined) this.once("close", callback);
    this.end();
  }
}

export function createReadStream(path: Value, options?: Value): ReadStream {
  return new ReadStream(path, optionsOf(options));
}

export function createWriteStream(path: Value, options?: Value): WriteStream {
  return new WriteStream(path, optionsOf(options));
}
