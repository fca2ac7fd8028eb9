// Names in folders, for `node:fs`.

import { coded } from "./errors.ts";
import { constants, modeOf, optionsOf, readBytes, writeFileSync } from "./files.ts";
import { dirname, join, resolve } from "./path.ts";
import { Dirent, existsSync, lstatSync, statSync } from "./stats.ts";
import * as sys from "./syscalls.ts";
import { checked, pathOf } from "./syscalls.ts";

const LONGEST_PATH = 4096;
const MOST_LINKS = 40;
const ELOOP = 40;

function entriesOf(path: string, call = "scandir", isNamed = true): Dirent[] {
  const folder = checked(
    $system(sys.OPEN, path, constants.O_DIRECTORY | sys.CLOSE_ON_EXEC),
    call,
    isNamed ? path : undefined,
  );
  const [bytes, entries] = [new Uint8Array(1 << 15), [] as Dirent[]];
  for (let length; (length = $system(sys.GETDENTS, folder, bytes, bytes.length)) > 0;) {
    // A `struct linux_dirent64` has its length at 16, its type at 18 and its name from 19 on.
    for (let at = 0; at < length; at += bytes[at + 16] | (bytes[at + 17] << 8)) {
      const name = $utf8Text(bytes, at + 19, bytes.indexOf(0, at + 19));
      if (name === "." || name === "..") continue;
      entries.push(
        new Dirent(name, bytes[at + 18] << 12 || lstatSync(`${path}/${name}`).mode & constants.S_IFMT, path),
      );
    }
  }
  $system(sys.CLOSE, folder);
  return entries;
}

export class Dir {
  #path: string;
  #entries: Dirent[];

  constructor(path: string, isNamed: boolean) {
    this.#path = path;
    this.#entries = entriesOf(path, "opendir", isNamed);
  }

  get path(): string {
    return this.#path;
  }

  readSync(): Dirent | null {
    return this.#entries.shift() ?? null;
  }

  async read(): Promise<Dirent | null> {
    return this.readSync();
  }

  closeSync(): void {
    this.#entries = [];
  }

  async close(): Promise<void> {
    this.closeSync();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Dirent> {
    for (let entry; (entry = this.readSync()) !== null;) yield entry;
  }
}

/** Node leaves the path out of the error of this call, but not out of that of its promise. */
export function opendirSync(path: Value, options?: Value, isNamed = false): Dir {
  return optionsOf(options).recursive ? $stop("the option `recursive` of `opendir`") : new Dir(pathOf(path), isNamed);
}

export function readdirSync(given: Value, options?: Value): Value[] {
  const { withFileTypes, recursive, encoding } = optionsOf(options);
  if (encoding === "buffer") $stop("names of files as buffers");
  const [root, found] = [pathOf(given), [] as Value[]];
  const pending = [""];
  for (const folder of pending) {
    const entries = entriesOf(folder === "" ? root : join(root, folder));
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = folder === "" ? entry.name : `${folder}/${entry.name}`;
      found.push(withFileTypes ? entry : name);
      if (recursive && statSync(join(root, name), { throwIfNoEntry: false })?.isDirectory()) pending.push(name);
    }
  }
  return found;
}

/** With `recursive`, it gives the first folder that it had to make. */
export function mkdirSync(given: Value, options?: Value): string | undefined {
  const { recursive, mode = 0o777 } =
    typeof options === "object" ? (options ?? {}) : { recursive: false, mode: options };
  const path = pathOf(given);
  let first: string | undefined;
  const make = (folder: string): number => {
    let result = $system(sys.MKDIR, folder, modeOf(mode));
    if (recursive && result === -sys.ENOENT && dirname(folder) !== folder && (result = make(dirname(folder))) === 0) {
      result = $system(sys.MKDIR, folder, modeOf(mode));
    }
    if (result === 0) first ??= folder;
    return recursive && result === -sys.EEXIST && existsSync(`${folder}/`) ? 0 : result;
  };
  checked(make(path), "mkdir", path);
  return recursive && first !== undefined ? resolve(first) : undefined;
}

export function mkdtempSync(prefix: Value): string {
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  for (;;) {
    const path =
      pathOf(prefix, "prefix") + [...sys.randomFill(new Uint8Array(6))].map((it) => letters[it % 62]).join("");
    const result = $system(sys.MKDIR, path, 0o700);
    if (result !== -sys.EEXIST && checked(result, "mkdtemp", `${prefix}XXXXXX`) === 0) return path;
  }
}

export function rmdirSync(path: Value, options?: Value): void {
  if (options?.recursive) return rmSync(path, options);
  checked($system(sys.RMDIR, pathOf(path)), "rmdir", pathOf(path));
}

export function unlinkSync(path: Value): void {
  checked($system(sys.UNLINK, pathOf(path)), "unlink", pathOf(path));
}

export function rmSync(given: Value, options?: Value): void {
  const path = pathOf(given);
  const stats = lstatSync(path, { throwIfNoEntry: !options?.force });
  if (stats === undefined) return;
  if (!stats.isDirectory()) return unlinkSync(path);
  if (!options?.recursive) {
    throw coded(new Error(`Path is a directory: rm returned EISDIR (is a directory) ${path}`), "ERR_FS_EISDIR");
  }
  for (const { name } of entriesOf(path)) rmSync(`${path}/${name}`, options);
  rmdirSync(path);
}

export function renameSync(from: Value, to: Value): void {
  checked($system(sys.RENAME, pathOf(from, "oldPath"), pathOf(to, "newPath")), "rename", pathOf(from), pathOf(to));
}

export function linkSync(from: Value, to: Value): void {
  checked($system(sys.LINK, pathOf(from, "existingPath"), pathOf(to, "newPath")), "link", pathOf(from), pathOf(to));
}

export function symlinkSync(target: Value, path: Value): void {
  checked($system(sys.SYMLINK, pathOf(target, "target"), pathOf(path)), "symlink", pathOf(target), pathOf(path));
}

export function readlinkSync(path: Value): string {
  const bytes = new Uint8Array(LONGEST_PATH);
  return $utf8Text(
    bytes,
    0,
    checked($system(sys.READLINK, pathOf(path), bytes, bytes.length), "readlink", pathOf(path)),
  );
}

function realPath(given: Value): string {
  let real = "/";
  const pending = resolve(pathOf(given)).split("/");
  for (let links = 0; pending.length > 0;) {
    const next = join(real, pending.shift()!);
    if (!lstatSync(next).isSymbolicLink()) real = next;
    else if (++links > MOST_LINKS) checked(-ELOOP, "stat", next);
    else {
      pending.unshift(...resolve(real, readlinkSync(next)).split("/"));
      real = "/";
    }
  }
  return real;
}

export const realpathSync = Object.assign((path: Value) => realPath(path), { native: realPath });

export function copyFileSync(from: Value, to: Value, mode = 0): void {
  try {
    const flag = mode & constants.COPYFILE_EXCL ? "wx" : "w";
    writeFileSync(pathOf(to, "dest"), readBytes(pathOf(from, "src"), "r"), { flag, mode: statSync(from).mode });
  } catch (error: Value) {
    throw error.errno === undefined ? error : $systemError(-error.errno, "copyfile", pathOf(from), pathOf(to));
  }
}

export function cpSync(source: Value, destination: Value, options?: Value): void {
  const [from, to] = [pathOf(source, "src"), pathOf(destination, "dest")];
  if (options?.filter?.(from, to) === false) return;
  const stats = options?.dereference ? statSync(from) : lstatSync(from);
  if (stats.isDirectory() && !options?.recursive) {
    throw coded(new Error(`Recursive option not enabled, cannot copy a directory: ${from}`), "ERR_FS_EISDIR");
  }
  mkdirSync(stats.isDirectory() ? to : dirname(to), { recursive: true });
  if (stats.isDirectory())
    return entriesOf(from).forEach(({ name }) => cpSync(join(from, name), join(to, name), options));
  if (options?.force === false && existsSync(to)) return;
  rmSync(to, { force: true });
  if (stats.isSymbolicLink()) symlinkSync(resolve(dirname(from), readlinkSync(from)), to);
  else copyFileSync(from, to);
}
