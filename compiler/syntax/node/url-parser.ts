// The parts of a URL, by the WHATWG's standard. A host outside ASCII is unsupported.

import { decode, utf8Bytes } from "./encodings.ts";
import { isValidLabel } from "./punycode.ts";

export interface Parts {
  scheme: string;
  username: string;
  password: string;
  host: string | null;
  port: string;
  /** A string if it is opaque, as in `mailto:`. */
  path: string[] | string;
  query: string | null;
  fragment: string | null;
}

// What is escaped in each part, besides controls and all outside ASCII.
export const IN_FRAGMENT = ' "<>`';
export const IN_QUERY = ' "#<>';
export const IN_PATH = ' "#<>?^`{}';
export const IN_USER = ' "#<>?^`{}/:;=@[\\]|';
export const IN_FORM = " \"#<>?^`{}/:;=@[\\]|$%&+,!'()~";

const DEFAULT_PORTS = new Map([
  ["http", "80"],
  ["https", "443"],
  ["ws", "80"],
  ["wss", "443"],
  ["ftp", "21"],
  ["file", ""],
]);

export function isSpecial(scheme: string): boolean {
  return DEFAULT_PORTS.has(scheme);
}

/** Halves of a pair that a break parts do not join. */
export function withoutBreaks(text: Value): string {
  return `${text}`.toWellFormed().replace(/[\t\n\r]/g, "");
}

export function escaped(text: string, unsafe: string): string {
  let result = "";
  for (const byte of utf8Bytes(text)) {
    const character = String.fromCharCode(byte);
    result +=
      byte < 0x20 || byte > 0x7e || unsafe.includes(character)
        ? `%${byte.toString(16).toUpperCase().padStart(2, "0")}`
        : character;
  }
  return result;
}

/** Reads escapes and the low bytes of other characters as UTF-8. */
export function unescaped(bytes: string): string {
  const raw = bytes.replace(/%([\da-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  return decode(
    Uint8Array.from(raw.split(""), (character) => character.charCodeAt(0)),
    "utf8",
  );
}

function parsedIpv4(parts: string[]): string | undefined {
  const numbers = parts.map((part) =>
    /^0x[\da-f]*$/.test(part)
      ? Number(`0x0${part.slice(2)}`)
      : /^0[0-7]*$/.test(part)
        ? parseInt(part, 8)
        : /^[1-9]\d*$/.test(part)
          ? +part
          : NaN,
  );
  const last = numbers.pop()!;
  if (numbers.length > 3 || !numbers.every((number) => number < 256) || !(last < 256 ** (4 - numbers.length)))
    return undefined;
  return [0, 1, 2, 3].map((index) => numbers[index] ?? Math.floor(last / 256 ** (3 - index)) % 256).join(".");
}

function parsedIpv6(text: string): string | undefined {
  // What is not four plain bytes keeps its dots, and so fails below.
  const asPieces = (quad: string): string => {
    const bytes = quad.split(".");
    if (bytes.length !== 4 || !bytes.every((byte) => `${+byte}` === byte && +byte < 256)) return quad;
    return [0, 2].map((at) => (+bytes[at] * 256 + +bytes[at + 1]).toString(16)).join(":");
  };
  const halves = text
    .replace(/(?<=:)[\d.]+$/, asPieces)
    .split("::")
    .map((half) => (half === "" ? [] : half.split(":")));
  const missing = 8 - halves.flat().length;
  if (
    halves.length > 2 ||
    (halves.length === 2 ? missing < 1 : missing !== 0) ||
    !halves.flat().every((it) => /^[\da-f]{1,4}$/i.test(it))
  )
    return undefined;
  const whole = [...halves[0], ...Array(missing).fill("0"), ...(halves[1] ?? [])]
    .map((it) => parseInt(it, 16).toString(16))
    .join(":");
  const longest = (whole.match(/\b0(?::0)+\b/g) ?? []).reduce(
    (best: string, run: string) => (run.length > best.length ? run : best),
    "",
  );
  return `[${longest === "" ? whole : whole.replace(new RegExp(`(^|:)${longest}(:|$)`), "::")}]`;
}

export function parsedHost(text: string, scheme: string): string | undefined {
  if (text.startsWith("[")) return text.endsWith("]") ? parsedIpv6(text.slice(1, -1)) : undefined;
  if (!isSpecial(scheme)) return /[\0\t\n\r #/:<>?@[\\\]^|]/.test(text) ? undefined : escaped(text, "");
  const host = unescaped(decode(utf8Bytes(text), "latin1")).toLowerCase();
  if (/[\0-\x20#%/:<>?@[\\\]^|\x7f\ufffd]/.test(host) || (host === "" && scheme !== "file")) return undefined;
  if (/[^\0-\x7f]/.test(host)) $stop("a URL whose host is not ASCII");
  const labels = host.replace(/(?<=.)\.$/, "").split(".");
  if (!labels.every(isValidLabel)) return undefined;
  if (/^(\d+|0x[\da-f]*)$/.test(labels.at(-1)!)) return parsedIpv4(labels);
  return scheme === "file" && host === "localhost" ? "" : host;
}

export function parsedPort(text: string, scheme: string): string | undefined {
  if (!/^\d*$/.test(text) || +text > 65535) return undefined;
  return text === "" || `${+text}` === DEFAULT_PORTS.get(scheme) ? "" : `${+text}`;
}

/** The rest of a `file:` URL starts with a drive of Windows, on every system. */
function startsWithDrive(text: string): boolean {
  return /^[a-z][:|](?:$|[/\\])/i.test(text);
}

/** Unlike the standard, Node lets anything follow the colon. */
function isDrive(step: string | undefined, scheme: string): boolean {
  return scheme === "file" && /^[a-z]:/i.test(step ?? "");
}

function parentOf(path: string[], scheme: string): string[] {
  return path.length === 1 && isDrive(path[0], scheme) ? path : path.slice(0, -1);
}

/** The steps that `text` leads to from `start`. */
export function followed(start: string[], text: string, scheme: string): string[] {
  let path = start.slice();
  text.split(isSpecial(scheme) ? /[/\\]/ : "/").forEach((step, index, all) => {
    const dots = step.replace(/%2e/gi, ".");
    if (dots === "..") path = parentOf(path, scheme);
    if (scheme === "file" && path.length === 0 && startsWithDrive(step)) path.push(`${step[0]}:`);
    else if (dots !== "." && dots !== "..") path.push(escaped(step, IN_PATH));
    else if (index === all.length - 1) path.push("");
  });
  return path;
}

export function escapedQuery(text: string, scheme: string): string {
  return escaped(text, isSpecial(scheme) ? `${IN_QUERY}'` : IN_QUERY);
}

function withAuthority(parts: Parts, text: string): Parts | undefined {
  if (parts.scheme === "file" && startsWithDrive(text)) return { ...parts, path: followed([], text, "file") };
  const end = `${text}/`.search(isSpecial(parts.scheme) ? /[/\\]/ : /\//);
  const [, user, host, port] = /^(?:(.*)@)?(\[.*\]|[^:]*)(?::(.*))?$/s.exec(text.slice(0, end))!;
  const [, username, password] = /^([^:]*):?(.*)$/s.exec(user ?? "")!;
  const [validHost, validPort] = [parsedHost(host, parts.scheme), parsedPort(port ?? "", parts.scheme)];
  const needsHost = user !== undefined || port !== undefined;
  if (validHost === undefined || validPort === undefined || (needsHost && (host === "" || parts.scheme === "file")))
    return undefined;
  const path = end === text.length && !isSpecial(parts.scheme) ? [] : followed([], text.slice(end + 1), parts.scheme);
  return {
    ...parts,
    username: escaped(username, IN_USER),
    password: escaped(password, IN_USER),
    host: validHost,
    port: validPort,
    path,
  };
}

/** `undefined` if it is no URL. */
export function parsed(input: string, base?: Parts): Parts | undefined {
  const clean = withoutBreaks(input).replace(/^[\0-\x20]+|[\0-\x20]+$/g, "");
  const [, written, rest, query, fragment] = /^(?:([a-z][a-z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(
    clean,
  )!;
  const scheme = written?.toLowerCase() ?? base?.scheme;
  if (scheme === undefined) return undefined;
  const from = written === undefined || (isSpecial(scheme) && scheme === base?.scheme) ? base : undefined;
  const ends = {
    query: query === undefined ? null : escapedQuery(query, scheme),
    fragment: fragment === undefined ? null : escaped(fragment, IN_FRAGMENT),
  };
  const bare: Parts = {
    scheme,
    username: "",
    password: "",
    host: scheme === "file" ? "" : null,
    port: "",
    path: [],
    ...ends,
  };
  if (typeof from?.path === "string") {
    if (fragment === undefined) return undefined;
    // The standard refuses it, and Node 24 makes a URL that it cannot read back.
    if (!clean.startsWith("#")) $stop("a relative URL with more than a fragment, on a base without slashes");
    return { ...from, fragment: ends.fragment };
  }
  const slashes = (isSpecial(scheme) ? /^[/\\]*/ : /^\/*/).exec(rest)![0].length;
  const needsAuthority = isSpecial(scheme) && scheme !== "file";
  if (slashes >= 2 || (needsAuthority && from === undefined))
    return withAuthority(bare, rest.slice(needsAuthority ? slashes : 2));
  const steps = rest.slice(slashes);
  if (from === undefined) {
    if (slashes > 0 || scheme === "file") return { ...bare, path: followed([], steps, scheme) };
    // Only a query or a fragment can follow a last space, which would be lost without them.
    return { ...bare, path: escaped(rest, "").replace(/ $/, "%20") };
  }
  if (rest === "") return { ...from, ...ends, query: ends.query ?? from.query };
  const root = isDrive(from.path[0], scheme) ? [from.path[0]] : [];
  const start = scheme === "file" && startsWithDrive(steps) ? [] : slashes > 0 ? root : parentOf(from.path, scheme);
  return { ...from, ...ends, path: followed(start, steps, scheme) };
}
