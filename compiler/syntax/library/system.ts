// Linux's errors, in Node's words.

import { Error } from "./error.ts";

const DESCRIPTIONS =
  "|1 EPERM: operation not permitted|2 ENOENT: no such file or directory|3 ESRCH: no such process|4 EINTR: interrupted \
system call|5 EIO: i/o error|6 ENXIO: no such device or address|7 E2BIG: argument list too long|8 ENOEXEC: exec format \
error|9 EBADF: bad file descriptor|11 EAGAIN: resource temporarily unavailable|12 ENOMEM: not enough memory|13 EACCES: \
permission denied|14 EFAULT: bad address in system call argument|16 EBUSY: resource busy or locked|17 EEXIST: file \
already exists|18 EXDEV: cross-device link not permitted|19 ENODEV: no such device|20 ENOTDIR: not a directory|21 \
EISDIR: illegal operation on a directory|22 EINVAL: invalid argument|23 ENFILE: file table overflow|24 EMFILE: too \
many open files|25 ENOTTY: inappropriate ioctl for device|26 ETXTBSY: text file is busy|27 EFBIG: file too large|28 \
ENOSPC: no space left on device|29 ESPIPE: invalid seek|30 EROFS: read-only file system|31 EMLINK: too many links|32 \
EPIPE: broken pipe|34 ERANGE: result too large|36 ENAMETOOLONG: name too long|38 ENOSYS: function not implemented|39 \
ENOTEMPTY: directory not empty|40 ELOOP: too many symbolic links encountered|95 ENOTSUP: operation not supported on \
socket|105 ENOBUFS: no buffer space available|110 ETIMEDOUT: connection timed out|";

export function systemError(errno: number, syscall: string, path?: string, destination?: string): Value {
  const found = $indexOf(DESCRIPTIONS, `|${errno} `, 0);
  if (found < 0) $unsupported(`a system call that fails with errno ${errno}`);
  const start = $indexOf(DESCRIPTIONS, " ", found) + 1;
  const description = $substring(DESCRIPTIONS, start, $indexOf(DESCRIPTIONS, "|", start));
  const paths = (path === undefined ? "" : ` '${path}'`) + (destination === undefined ? "" : ` -> '${destination}'`);
  const error: Value = new Error(`${description}, ${syscall}${paths}`);
  error.errno = -errno;
  error.code = $substring(description, 0, $indexOf(description, ":", 0));
  error.syscall = syscall;
  if (path !== undefined) error.path = path;
  if (destination !== undefined) error.dest = destination;
  return error;
}
