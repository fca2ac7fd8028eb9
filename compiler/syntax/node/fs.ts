// `node:fs`. An operation with a callback is the synchronous one, in a later turn of the event loop.

import { requireFunction } from "./errors.ts";
import * as files from "./files.ts";
import * as folders from "./folders.ts";
import * as stats from "./stats.ts";

export { createReadStream, createWriteStream, ReadStream, WriteStream } from "./file-streams.ts";
export * as promises from "./fs-promises.ts";
export {
  appendFileSync,
  closeSync,
  constants,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  readSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "./files.ts";
export {
  accessSync,
  chmodSync,
  Dirent,
  existsSync,
  fstatSync,
  lstatSync,
  Stats,
  statSync,
  utimesSync,
} from "./stats.ts";
export {
  copyFileSync,
  cpSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  opendirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
} from "./folders.ts";

function withCallback(operation: Callback, givesData = false): Callback {
  return (...values) => {
    const callback = requireFunction("cb", values.pop());
    setImmediate(() => {
      let result;
      try {
        result = operation(...values);
      } catch (error) {
        return callback(error);
      }
      if (givesData) callback(null, result, values[1]);
      else if (result === undefined) callback(null);
      else callback(null, result);
    });
  };
}

export const appendFile = withCallback(files.appendFileSync);
export const close = withCallback(files.closeSync);
export const fsync = withCallback(files.fsyncSync);
export const ftruncate = withCallback(files.ftruncateSync);
export const open = withCallback(files.openSync);
export const readFile = withCallback(files.readFileSync);
export const truncate = withCallback(files.truncateSync);
export const writeFile = withCallback(files.writeFileSync);
export const access = withCallback(stats.accessSync);
export const chmod = withCallback(stats.chmodSync);
export const fstat = withCallback(stats.fstatSync);
export const lstat = withCallback(stats.lstatSync);
export const stat = withCallback(stats.statSync);
export const utimes = withCallback(stats.utimesSync);
export const copyFile = withCallback(folders.copyFileSync);
export const cp = withCallback(folders.cpSync);
export const link = withCallback(folders.linkSync);
export const mkdir = withCallback(folders.mkdirSync);
export const mkdtemp = withCallback(folders.mkdtempSync);
export const readdir = withCallback(folders.readdirSync);
export const readlink = withCallback(folders.readlinkSync);
export const rename = withCallback(folders.renameSync);
export const rm = withCallback(folders.rmSync);
export const rmdir = withCallback(folders.rmdirSync);
export const symlink = withCallback(folders.symlinkSync);
export const unlink = withCallback(folders.unlinkSync);
export const read = withCallback(files.readSync, true);
export const write = withCallback(files.writeSync, true);
export const realpath = Object.assign(withCallback(folders.realpathSync), {
  native: withCallback(folders.realpathSync),
});

export function exists(path: Value, callback: Callback): void {
  setImmediate(() => callback(stats.existsSync(path)));
}
