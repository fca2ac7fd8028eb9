// The contents of files, for `node:fs`.

import { toBuffer } from "./buffer.ts";
import { bytesOf, decode, encode, encodingNamed } from "./encodings.ts";
import { requireInteger, wrongType, wrongValue } from "./errors.ts";
import * as sys from "./syscalls.ts";
import { checked, exchange, pathOf } from "./syscalls.ts";

export const constants = {
  F_OK: 0,
  R_OK: 4,
  W_OK: 2,
  X_OK: 1,
  O_RDONLY: 0,
  O_WRONLY: 1,
  O_RDWR: 2,
  O_CREAT: 0o100,
  O_EXCL: 0o200,
  O_TRUNC: 0o1000,
  O_APPEND: 0o2000,
  O_NONBLOCK: 0o4000,
  O_DIRECTORY: 0o200000,
  O_NOFOLLOW: 0o400000,
  O_SYNC: 0o4010000,
  S_IFMT: 0o170000,
  S_IFREG: 0o100000,
  S_IFDIR: 0o40000,
  S_IFCHR: 0o20000,
  S_IFBLK: 0o60000,
  S_IFIFO: 0o10000,
  S_IFLNK: 0o120000,
  S_IFSOCK: 0o140000,
  S_IRWXU: 0o700,
  S_IRUSR: 0o400,
  S_IWUSR: 0o200,
  S_IXUSR: 0o100,
  COPYFILE_EXCL: 1,
};

/** An encoding alone stands for options that have only that. */
export function optionsOf(options: Value): Value {
  const all = typeof options === "string" ? { encoding: options } : (options ?? {});
  if (all.encoding && all.encoding !== "buffer" && encodingNamed(all.encoding) === undefined) {
    throw wrongValue("encoding", all.encoding, "is invalid encoding");
  }
  return all;
}

export function modeOf(mode: Value): number {
  return requireInteger("mode", typeof mode === "string" ? +`0o${mode}` : mode, 0, 4294967295);
}

function flagsOf(flags: Value): number {
  if (typeof flags === "number") return flags;
  const letters = `${flags}`.replace("+", "").replace("x", "").replace("s", "");
  if (letters !== "r" && letters !== "w" && letters !== "a") throw wrongValue("flags", flags);
  const access = flags.includes("+") ? constants.O_RDWR : letters === "r" ? constants.O_RDONLY : constants.O_WRONLY;
  const creation = letters === "r" ? 0 : constants.O_CREAT | (letters === "w" ? constants.O_TRUNC : constants.O_APPEND);
  return (
    access | creation | (flags.includes("x") ? constants.O_EXCL : 0) | (flags.includes("s") ? constants.O_SYNC : 0)
  );
}

export function descriptorOf(file: Value): number {
  return requireInteger("fd", file, 0, 2147483647);
}

export function openSync(given: Value, flags?: Value, mode?: Value): number {
  const path = pathOf(given);
  return checked(
    $system(sys.OPEN, path, flagsOf(flags ?? "r") | sys.CLOSE_ON_EXEC, modeOf(mode ?? 0o666)),
    "open",
    path,
  );
}

export function closeSync(file: Value): void {
  checked($system(sys.CLOSE, descriptorOf(file)), "close");
}

export function fsyncSync(file: Value): void {
  checked($system(sys.FSYNC, descriptorOf(file)), "fsync");
}

export function ftruncateSync(file: Value, length = 0): void {
  checked($system(sys.FTRUNCATE, descriptorOf(file), length), "ftruncate");
}

export function truncateSync(path: Value, length = 0): void {
  withFile(path, "r+", undefined, (file) => ftruncateSync(file, length));
}

/** A descriptor is used as it is, and stays open. */
export function withFile<T>(path: Value, flags: Value, mode: Value, use: (file: number) => T): T {
  if (typeof path === "number") return use(path);
  const file = openSync(path, flags, mode);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

/** The part that `offset` and `length` mean, which may also come as options, and the position in the file. */
function rangeOf(view: Value, offset: Value, length: Value, position: Value): [Uint8Array, number] {
  if (typeof offset === "object" && offset !== null) ({ offset, length, position } = offset);
  const bytes = bytesOf(view);
  if (bytes === undefined) throw wrongType("buffer", "an instance of Buffer, TypedArray, or DataView", view);
  const start = requireInteger("offset", offset ?? 0, 0, bytes.length);
  const count = requireInteger("length", length ?? bytes.length - start, 0, bytes.length - start);
  return [bytes.subarray(start, start + count), Number(position ?? -1)];
}

export function readSync(file: Value, view: Value, offset?: Value, length?: Value, position?: Value): number {
  const [bytes, at] = rangeOf(view, offset, length, position);
  return checked(exchange(at < 0 ? sys.READ : sys.PREAD, descriptorOf(file), bytes, at), "read");
}

export function writeSync(file: Value, data: Value, offset?: Value, length?: Value, position?: Value): number {
  const [bytes, at] =
    typeof data === "string" ? [encode(data, length), offset ?? -1] : rangeOf(data, offset, length, position);
  return checked(exchange(at < 0 ? sys.WRITE : sys.PWRITE, descriptorOf(file), bytes, at), "write");
}

export function readBytes(path: Value, flag: Value): Uint8Array {
  return withFile(path, flag, undefined, (file) => {
    let bytes = new Uint8Array(1 << 14);
    for (let length = 0; ;) {
      const count = checked(exchange(sys.READ, file, bytes.subarray(length)), "read");
      if (count === 0) return bytes.slice(0, length);
      if ((length += count) < bytes.length) continue;
      const larger = new Uint8Array(4 * length);
      larger.set(bytes);
      bytes = larger;
    }
  });
}

export function readFileSync(path: Value, options?: Value): Value {
  const { encoding, flag } = optionsOf(options);
  const bytes = readBytes(path, flag);
  return encoding ? decode(bytes, encoding) : toBuffer(bytes);
}

/** What the front end makes of `readFileSync(path, "utf8")`. */
export function readText(path: Value): string {
  return decode(readBytes(path, "r"), "utf8");
}

export function writeAll(file: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += checked(exchange(sys.WRITE, file, bytes.subarray(done)), "write");
}

export function dataOf(data: Value, encoding: Value, name = "data"): Uint8Array {
  const bytes = typeof data === "string" ? encode(data, encoding) : bytesOf(data);
  if (bytes !== undefined) return bytes;
  throw wrongType(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

export function writeFileSync(path: Value, data: Value, options?: Value): void {
  const { encoding, flag = "w", mode } = optionsOf(options);
  const bytes = dataOf(data, encoding);
  const stream = path === "/dev/stdout" ? 1 : path === "/dev/stderr" ? 2 : path;
  withFile(stream, flag, mode, (file) => writeAll(file, bytes));
}

export function appendFileSync(path: Value, data: Value, options?: Value): void {
  const { encoding, flag = "a", mode } = optionsOf(options);
  writeFileSync(path, data, { encoding, flag, mode });
}
