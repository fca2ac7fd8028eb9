// `node:fs/promises`. Each operation is the synchronous one, in a later turn of the event loop.

import { createReadStream, createWriteStream } from "./file-streams.ts";
import * as files from "./files.ts";
import * as folders from "./folders.ts";
import { createInterface } from "./readline.ts";
import * as stats from "./stats.ts";

export { constants } from "./files.ts";

function later<T>(operation: () => T): Promise<T> {
  return new Promise<void>((resolve) => setImmediate(resolve)).then(operation);
}

function promised(operation: Callback): Callback {
  return (...values) => later(() => operation(...values));
}

export const appendFile = promised(files.appendFileSync);
export const readFile = promised(files.readFileSync);
export const truncate = promised(files.truncateSync);
export const writeFile = promised(files.writeFileSync);
export const access = promised(stats.accessSync);
export const chmod = promised(stats.chmodSync);
export const lstat = promised(stats.lstatSync);
export const stat = promised(stats.statSync);
export const utimes = promised(stats.utimesSync);
export const copyFile = promised(folders.copyFileSync);
export const cp = promised(folders.cpSync);
export const link = promised(folders.linkSync);
export const mkdir = promised(folders.mkdirSync);
export const mkdtemp = promised(folders.mkdtempSync);
export const opendir = promised((path, options) => folders.opendirSync(path, options, true));
export const readdir = promised(folders.readdirSync);
export const readlink = promised(folders.readlinkSync);
export const rename = promised(folders.renameSync);
export const rm = promised(folders.rmSync);
export const rmdir = promised(folders.rmdirSync);
export const symlink = promised(folders.symlinkSync);
export const unlink = promised(folders.unlinkSync);
export const realpath = promised(folders.realpathSync);

export function open(path: Value, flags?: Value, mode?: Value): Promise<FileHandle> {
  return later(() => new FileHandle(files.openSync(path, flags, mode)));
}

class FileHandle {
  #file: number;

  constructor(file: number) {
    this.#file = file;
  }

  get fd(): number {
    return this.#file;
  }

  read(buffer: Value, offset?: Value, length?: Value, position?: Value): Promise<Value> {
    if (!ArrayBuffer.isView(buffer)) [buffer, offset] = [buffer?.buffer ?? $stop("`read` without a buffer"), buffer];
    return later(() => ({
      __proto__: null,
      bytesRead: files.readSync(this.#file, buffer, offset, length, position),
      buffer,
    }));
  }

  write(buffer: Value, offset?: Value, length?: Value, position?: Value): Promise<Value> {
    return later(() => ({
      __proto__: null,
      bytesWritten: files.writeSync(this.#file, buffer, offset, length, position),
      buffer,
    }));
  }

  readFile(options?: Value): Promise<Value> {
    return readFile(this.#file, options);
  }

  writeFile(data: Value, options?: Value): Promise<void> {
    return writeFile(this.#file, data, options);
  }

  appendFile(data: Value, options?: Value): Promise<void> {
    return writeFile(this.#file, data, options);
  }

  stat(options?: Value): Promise<Value> {
    return later(() => stats.fstatSync(this.#file, options));
  }

  truncate(length?: number): Promise<void> {
    return later(() => files.ftruncateSync(this.#file, length));
  }

  sync(): Promise<void> {
    return later(() => files.fsyncSync(this.#file));
  }

  createReadStream(options?: Value): Value {
    return createReadStream(undefined, { ...files.optionsOf(options), fd: this.#file }).on(
      "close",
      () => (this.#file = -1),
    );
  }

  createWriteStream(options?: Value): Value {
    return createWriteStream(undefined, { ...files.optionsOf(options), fd: this.#file }).on(
      "close",
      () => (this.#file = -1),
    );
  }

  readLines(options?: Value): Value {
    return createInterface({ input: this.createReadStream(options) });
  }

  close(): Promise<void> {
    const file = this.#file;
    this.#file = -1;
    return later(() => (file < 0 ? undefined : files.closeSync(file)));
  }
}
