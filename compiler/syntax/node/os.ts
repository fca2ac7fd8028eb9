// `node:os`.

import { readText } from "./files.ts";
import { checked, GET_AFFINITY, longAt, SYSINFO, UNAME } from "./syscalls.ts";

const NAME_BYTES = 65;

export const EOL = "\n";
export const devNull = "/dev/null";

/** A field of `struct utsname`. */
function systemName(index: number): string {
  const bytes = new Uint8Array(6 * NAME_BYTES);
  checked($system(UNAME, bytes), "uv_os_uname");
  return $utf8Text(bytes, index * NAME_BYTES, bytes.indexOf(0, index * NAME_BYTES));
}

/** A field of `struct sysinfo`. */
function systemFigure(index: number): number {
  const words = new Uint32Array(32);
  checked($system(SYSINFO, words), "sysinfo");
  return longAt(words, 2 * index);
}

export const type = (): string => systemName(0);
export const hostname = (): string => systemName(1);
export const release = (): string => systemName(2);
export const version = (): string => systemName(3);
export const machine = (): string => systemName(4);
export const platform = (): string => "linux";
export const arch = (): string => "x64";
export const endianness = (): string => "LE";
export const uptime = (): number => systemFigure(0);
export const loadavg = (): number[] => [1, 2, 3].map((index) => systemFigure(index) / 65536);
export const totalmem = (): number => systemFigure(4);
export const freemem = (): number => systemFigure(5);

export function tmpdir(): string {
  const path = process.env.TMPDIR || process.env.TMP || process.env.TEMP || "/tmp";
  return path.length > 1 && path.endsWith("/") ? path.slice(0, -1) : path;
}

export function homedir(): string {
  return process.env.HOME ?? userInfo().homedir;
}

export function userInfo(): Value {
  const users = readText("/etc/passwd")
    .split("\n")
    .map((line) => line.split(":"));
  const user = users.find((fields) => fields[2] === `${process.getuid()}`) ?? $stop("a user that /etc/passwd lacks");
  const [username, , uid, gid, , homedir, shell] = user;
  return { __proto__: null, uid: +uid, gid: +gid, username, homedir, shell };
}

export function availableParallelism(): number {
  const mask = new Uint8Array(128);
  checked($system(GET_AFFINITY, 0, mask.length, mask), "sched_getaffinity");
  let count = 0;
  for (let bit = 0; bit < 8 * mask.length; bit++) count += (mask[bit >> 3] >> (bit & 7)) & 1;
  return count;
}

/** Only their number is known. */
export function cpus(): Value[] {
  const stop = (): never => $stop("the details of a processor");
  return Array.from({ length: availableParallelism() }, () => ({
    get model(): never {
      return stop();
    },
    get speed(): never {
      return stop();
    },
    get times(): never {
      return stop();
    },
  }));
}
