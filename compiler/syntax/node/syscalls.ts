// The system calls of x86-64 Linux that these modules make.

import { wrongType, wrongValue } from "./errors.ts";

export const READ = 0;
export const WRITE = 1;
export const OPEN = 2;
export const CLOSE = 3;
export const STAT = 4;
export const FSTAT = 5;
export const LSTAT = 6;
export const POLL = 7;
export const SIGPROCMASK = 14;
export const IOCTL = 16;
export const PREAD = 17;
export const PWRITE = 18;
export const ACCESS = 21;
export const DUP2 = 33;
export const FORK = 57;
export const EXECVE = 59;
export const WAIT4 = 61;
export const KILL = 62;
export const UNAME = 63;
export const FCNTL = 72;
export const FSYNC = 74;
export const FTRUNCATE = 77;
export const CHDIR = 80;
export const RENAME = 82;
export const MKDIR = 83;
export const RMDIR = 84;
export const LINK = 86;
export const UNLINK = 87;
export const SYMLINK = 88;
export const READLINK = 89;
export const CHMOD = 90;
export const SYSINFO = 99;
export const GET_AFFINITY = 204;
export const GETDENTS = 217;
export const EXIT_GROUP = 231;
export const UTIMES = 235;
export const PIPE2 = 293;
export const GETRANDOM = 318;

export const ENOENT = 2;
export const EINTR = 4;
export const EAGAIN = 11;
export const EEXIST = 17;
export const ENOTDIR = 20;
export const CLOSE_ON_EXEC = 0o2000000;

/** Gives the result of a call that has worked, and throws Node's error for one that has not. */
export function checked(result: number, call: string, path?: string, destination?: string): number {
  if (result < 0) throw $systemError(-result, call, path, destination);
  return result;
}

/** A read or a write, which waits until the file is ready. */
export function exchange(call: number, file: number, bytes: Uint8Array, position = 0): number {
  for (;;) {
    const result = $system(call, file, bytes, bytes.length, position);
    if (result === -EAGAIN) $system(POLL, new Int32Array([file, call === READ ? 1 : 4]), 1, -1);
    else if (result !== -EINTR) return result;
  }
}

/** A field of 64 bits in what a call has filled in. */
export function longAt(words: Uint32Array, index: number): number {
  return words[index] + (words[index + 1] | 0) * 4294967296;
}

export function pathOf(path: Value, name = "path"): string {
  const isUrl = path?.protocol === "file:";
  const text = isUrl
    ? decodeURIComponent(path.pathname)
    : path instanceof Uint8Array
      ? $utf8Text(path, 0, path.length)
      : path;
  if (typeof text !== "string") throw wrongType(name, "of type string or an instance of Buffer or URL", path);
  if (text.includes("\0")) throw wrongValue(name, text, "must be a string, Uint8Array, or URL without null bytes");
  return text;
}

export function randomFill(bytes: Uint8Array): Uint8Array {
  for (let done = 0; done < bytes.length;) {
    done += checked($system(GETRANDOM, bytes.subarray(done), bytes.length - done, 0), "getrandom");
  }
  return bytes;
}
