// `node:path`, as on POSIX.

import { requireString } from "./errors.ts";

export * as posix from "./path.ts";
export const sep = "/";
export const delimiter = ":";

/** Without empty steps and `.`, and with `..` only where it leads above a relative path. */
function steps(path: string): string[] {
  const kept: string[] = [];
  for (const step of path.split("/")) {
    if (step === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (step !== "" && step !== "." && (step !== ".." || path[0] !== "/")) kept.push(step);
  }
  return kept;
}

export function normalize(path: string): string {
  const body = steps(requireString("path", path)).join("/");
  if (body === "") return path[0] === "/" ? "/" : path.endsWith("/") ? "./" : ".";
  return (path[0] === "/" ? "/" : "") + body + (path.endsWith("/") ? "/" : "");
}

export function isAbsolute(path: string): boolean {
  return requireString("path", path)[0] === "/";
}

export function join(...paths: string[]): string {
  return normalize(paths.filter((path) => requireString("path", path) !== "").join("/"));
}

export function resolve(...paths: string[]): string {
  let whole = "";
  for (let i = paths.length - 1; i >= -1 && whole[0] !== "/"; i--) {
    const path = i < 0 ? process.cwd() : requireString(`paths[${i}]`, paths[i]);
    if (path !== "") whole = `${path}/${whole}`;
  }
  return `/${steps(whole).join("/")}`;
}

export function relative(from: string, to: string): string {
  const start = steps(resolve(requireString("from", from)));
  const end = steps(resolve(requireString("to", to)));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill(".."), ...end.slice(shared)].join("/");
}

/** Where the last step starts and ends. */
function lastStep(path: string): [number, number] {
  let end = requireString("path", path).length;
  while (end > 0 && path[end - 1] === "/") end--;
  return [end === 0 ? 0 : path.lastIndexOf("/", end - 1) + 1, end];
}

export function dirname(path: string): string {
  const [start] = lastStep(path);
  if (start <= 1) return path[0] === "/" ? "/" : ".";
  return start === 2 && path[0] === "/" ? "//" : path.slice(0, start - 1);
}

export function basename(path: string, suffix: string = ""): string {
  const name = path.slice(...lastStep(path));
  if (requireString("suffix", suffix) === path) return "";
  return suffix !== "" && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

export function extname(path: string): string {
  const name = basename(path);
  const dot = name.lastIndexOf(".");
  return dot <= 0 || name === ".." ? "" : name.slice(dot);
}

export function parse(path: string): Record<string, string> {
  const [[start], base, ext] = [lastStep(path), basename(path), extname(path)];
  const root = path[0] === "/" ? "/" : "";
  return {
    root,
    dir: start > 1 ? path.slice(0, start - 1) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

export function format({ root = "", dir, base, name = "", ext = "" }: Record<string, string>): string {
  const file = base || name + (ext === "" || ext[0] === "." ? ext : `.${ext}`);
  return !dir || dir === root ? root + file : `${dir}/${file}`;
}

export function toNamespacedPath(path: string): string {
  return path;
}
