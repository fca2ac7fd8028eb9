// What `node:fs` tells of a file without opening it.

import { constants, descriptorOf, modeOf } from "./files.ts";
import * as sys from "./syscalls.ts";
import { checked, longAt, pathOf } from "./syscalls.ts";

abstract class Entry {
  abstract _checkModeProperty(type: number): boolean;

  isFile(): boolean {
    return this._checkModeProperty(constants.S_IFREG);
  }

  isDirectory(): boolean {
    return this._checkModeProperty(constants.S_IFDIR);
  }

  isSymbolicLink(): boolean {
    return this._checkModeProperty(constants.S_IFLNK);
  }

  isCharacterDevice(): boolean {
    return this._checkModeProperty(constants.S_IFCHR);
  }

  isBlockDevice(): boolean {
    return this._checkModeProperty(constants.S_IFBLK);
  }

  isFIFO(): boolean {
    return this._checkModeProperty(constants.S_IFIFO);
  }

  isSocket(): boolean {
    return this._checkModeProperty(constants.S_IFSOCK);
  }
}

export class Dirent extends Entry {
  #type: number;

  constructor(
    public name: string,
    type: number,
    public parentPath: string,
  ) {
    super();
    this.#type = type;
  }

  _checkModeProperty(type: number): boolean {
    return this.#type === type;
  }
}

export class Stats extends Entry {
  dev: number;
  mode: number;
  nlink: number;
  uid: number;
  gid: number;
  rdev: number;
  blksize: number;
  ino: number;
  size: number;
  blocks: number;
  atimeMs: number;
  mtimeMs: number;
  ctimeMs: number;
  birthtimeMs: number;

  /** From a `struct stat`, which has no time of birth. */
  constructor(words: Uint32Array) {
    super();
    const timeAt = (index: number): number => longAt(words, index) * 1e3 + longAt(words, index + 2) / 1e6;
    [this.dev, this.ino, this.nlink] = [longAt(words, 0), longAt(words, 2), longAt(words, 4)];
    [this.mode, this.uid, this.gid, this.rdev] = [words[6], words[7], words[8], longAt(words, 10)];
    [this.size, this.blksize, this.blocks] = [longAt(words, 12), longAt(words, 14), longAt(words, 16)];
    [this.atimeMs, this.mtimeMs, this.ctimeMs, this.birthtimeMs] = [timeAt(18), timeAt(22), timeAt(26), timeAt(26)];
  }

  get atime(): Date {
    return new Date(Math.round(this.atimeMs));
  }

  get mtime(): Date {
    return new Date(Math.round(this.mtimeMs));
  }

  get ctime(): Date {
    return new Date(Math.round(this.ctimeMs));
  }

  get birthtime(): Date {
    return new Date(Math.round(this.birthtimeMs));
  }

  _checkModeProperty(type: number): boolean {
    return (this.mode & constants.S_IFMT) === type;
  }
}

function statOf(call: number, name: string, subject: string | number, options: Value): Value {
  if (options?.bigint) $stop("the option `bigint` of `stat`");
  const words = new Uint32Array(36);
  const result = $system(call, subject, words);
  if (options?.throwIfNoEntry === false && (result === -sys.ENOENT || result === -sys.ENOTDIR)) return undefined;
  checked(result, name, typeof subject === "string" ? subject : undefined);
  return new Stats(words);
}

export function statSync(path: Value, options?: Value): Stats {
  return statOf(sys.STAT, "stat", pathOf(path), options);
}

export function lstatSync(path: Value, options?: Value): Stats {
  return statOf(sys.LSTAT, "lstat", pathOf(path), options);
}

export function fstatSync(file: Value, options?: Value): Stats {
  return statOf(sys.FSTAT, "fstat", descriptorOf(file), options);
}

export function accessSync(path: Value, mode = constants.F_OK): void {
  checked($system(sys.ACCESS, pathOf(path), mode), "access", pathOf(path));
}

export function existsSync(path: Value): boolean {
  try {
    return $system(sys.ACCESS, pathOf(path), constants.F_OK) === 0;
  } catch {
    return false;
  }
}

export function chmodSync(path: Value, mode: Value): void {
  checked($system(sys.CHMOD, pathOf(path), modeOf(mode)), "chmod", pathOf(path));
}

export function utimesSync(path: Value, accessed: Value, modified: Value): void {
  const words = [accessed, modified].flatMap((time) => {
    const seconds = typeof time === "object" ? time.getTime() / 1e3 : +time;
    return [Math.floor(seconds), Math.floor(seconds / 2 ** 32), Math.round((seconds - Math.floor(seconds)) * 1e6), 0];
  });
  checked($system(sys.UTIMES, pathOf(path), new Uint32Array(words)), "utime", pathOf(path));
}
