// `node:fs`: whole files, as UTF-8 text.

import { isObject } from "./arguments.ts";
import { Error } from "./error.ts";

const EISDIR = 21;

export const $fs = {
  $tag: "Object",

  readFileSync(path: Value, options: Value): string {
    if (!isUtf8(options)) $unsupported('readFileSync with options other than "utf8"');
    if (path !== 0) requirePath(path);
    const result = $readFile(path);
    if (typeof result === "string") return result;
    // A folder opens, and fails only when it is read.
    throw result === EISDIR || path === 0 ? systemError(result, "read") : systemError(result, "open", path);
  },

  writeFileSync(path: Value, text: Value, options: Value): void {
    if (options !== undefined && !isUtf8(options)) $unsupported('writeFileSync with options other than "utf8"');
    if (typeof text !== "string") $unsupported("writeFileSync of what is not a string");
    if (path === 1 || path === "/dev/stdout") return $write(1, text);
    if (path === 2 || path === "/dev/stderr") return $write(2, text);
    requirePath(path);
    const errno = $writeFile(path, text);
    if (errno !== 0) throw systemError(errno, "open", path);
  },
};

function requirePath(path: Value): void {
  if (typeof path !== "string" || $indexOf(path, "\0", 0) >= 0) $unsupported("a file named by what is not a path");
}

function isUtf8(options: Value): boolean {
  const encoding = isObject(options) && $keys(options).length === 1 ? options.encoding : options;
  if (typeof encoding !== "string") return false;
  const name = $toLowerCase(encoding);
  return name === "utf8" || name === "utf-8";
}

function systemError(errno: number, syscall: string, path?: string): Error {
  const description = describe(errno);
  const error: Value = new Error(`${description}, ${syscall}${path === undefined ? "" : ` '${path}'`}`);
  error.errno = -errno;
  error.code = $substring(description, 0, $indexOf(description, ":", 0));
  error.syscall = syscall;
  if (path !== undefined) error.path = path;
  return error;
}

function describe(errno: number): string {
  switch (errno) {
    case 1:
      return "EPERM: operation not permitted";
    case 2:
      return "ENOENT: no such file or directory";
    case 13:
      return "EACCES: permission denied";
    case 20:
      return "ENOTDIR: not a directory";
    case EISDIR:
      return "EISDIR: illegal operation on a directory";
    case 30:
      return "EROFS: read-only file system";
    case 36:
      return "ENAMETOOLONG: name too long";
    case 40:
      return "ELOOP: too many symbolic links encountered";
    default:
      return $unsupported(`a file operation that fails with errno ${errno}`);
  }
}
