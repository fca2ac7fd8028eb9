// `node:tty`.

import { IOCTL } from "./syscalls.ts";

const GET_WINDOW_SIZE = 0x5413;

export function isatty(file: Value): boolean {
  return Number.isInteger(file) && $system(IOCTL, file, GET_WINDOW_SIZE, new Uint16Array(4)) === 0;
}
