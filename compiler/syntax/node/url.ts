// `node:url`.

import { coded, requireArguments, requireString } from "./errors.ts";
import { resolve } from "./path.ts";
import { inspectCustom } from "./printer.ts";
import { searchParamsOf, URLSearchParams } from "./search-params.ts";
import * as parser from "./url-parser.ts";
import { escaped, isSpecial, parsed, type Parts, withoutBreaks } from "./url-parser.ts";

export { URLSearchParams };

function partsOf(input: Value, base: Value): Parts | undefined {
  const from = base === undefined ? undefined : parsed(`${base}`);
  return base !== undefined && from === undefined ? undefined : parsed(`${input}`, from);
}

function requireParts(input: Value, base?: Value): Parts {
  const parts = partsOf(input, base);
  if (parts !== undefined) return parts;
  const given = base === undefined ? { input: `${input}` } : { input: `${input}`, base: `${base}` };
  throw Object.assign(coded(new TypeError("Invalid URL"), "ERR_INVALID_URL"), given);
}

export class URL {
  #parts: Parts;
  #searchParams = searchParamsOf({
    read: () => this.#parts.query ?? "",
    write: (text) => (this.#parts.query = text === "" ? null : text),
  });

  constructor(input: Value, base?: Value) {
    requireArguments(arguments.length, "url");
    this.#parts = requireParts(input, base);
  }

  static canParse(input: Value, base?: Value): boolean {
    requireArguments(arguments.length, "url");
    return partsOf(input, base) !== undefined;
  }

  static parse(input: Value, base?: Value): URL | null {
    requireArguments(arguments.length, "url");
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  get #takesUser(): boolean {
    return !!this.#parts.host && this.#parts.scheme !== "file";
  }

  get #hasUserOrPort(): boolean {
    const { username, password, port } = this.#parts;
    return username !== "" || password !== "" || port !== "";
  }

  #setHost(text: string, takesPort: boolean): void {
    const { scheme, path } = this.#parts;
    const [whole] = text.split(isSpecial(scheme) ? /[/\\?#]/ : /[/?#]/);
    const [, name, port] = /^((?:\[[^\]]*\]?|[^:])*)(?::(\d*))?/.exec(whole)!;
    if (typeof path === "string" || (port !== undefined && (!takesPort || scheme === "file"))) return;
    const host = parser.parsedHost(name, scheme);
    if (host === undefined || (name === "" && (port !== undefined || this.#hasUserOrPort))) return;
    // Node departs from the standard here. It leaves the `/.` before such a path in place, and sets no empty host.
    if (this.#parts.host === null) {
      if (this.pathname.startsWith("//")) $stop("giving a host to a URL whose path starts with two slashes");
      if (host === "") return;
    }
    this.#parts.host = host;
    if (port) this.#parts.port = parser.parsedPort(port, scheme) ?? this.#parts.port;
  }

  get href(): string {
    const { host, username, password, query, fragment } = this.#parts;
    const user = username === "" && password === "" ? "" : `${username}${password === "" ? "" : `:${password}`}@`;
    const authority = host !== null ? `//${user}${this.host}` : this.pathname.startsWith("//") ? "/." : "";
    return (
      this.protocol +
      authority +
      this.pathname +
      (query === null ? "" : `?${query}`) +
      (fragment === null ? "" : `#${fragment}`)
    );
  }
  set href(text: Value) {
    this.#parts = requireParts(text);
  }

  get origin(): string {
    const { scheme } = this.#parts;
    if (scheme !== "blob") return isSpecial(scheme) && scheme !== "file" ? `${scheme}://${this.host}` : "null";
    const inner = URL.parse(this.pathname);
    return inner?.protocol === "http:" || inner?.protocol === "https:" ? inner.origin : "null";
  }

  get protocol(): string {
    return `${this.#parts.scheme}:`;
  }
  set protocol(text: Value) {
    const scheme = /^[a-z][a-z\d+.-]*(?=:|$)/i.exec(withoutBreaks(text))?.[0].toLowerCase();
    if (scheme === undefined || isSpecial(scheme) !== isSpecial(this.#parts.scheme)) return;
    if (scheme === "file" ? this.#hasUserOrPort : this.#parts.scheme === "file" && this.hostname === "") return;
    // Node keeps that host until the next change.
    if (scheme === "file" && this.hostname === "localhost") $stop("making a URL of `localhost` a `file:` one");
    this.#parts.scheme = scheme;
    // Node takes 0 for the default port of a scheme that has none.
    this.#parts.port = this.port === "0" && !isSpecial(scheme) ? "" : parser.parsedPort(this.port, scheme)!;
  }

  get username(): string {
    return this.#parts.username;
  }
  set username(text: Value) {
    if (this.#takesUser) this.#parts.username = escaped(`${text}`, parser.IN_USER);
  }

  get password(): string {
    return this.#parts.password;
  }
  set password(text: Value) {
    if (this.#takesUser) this.#parts.password = escaped(`${text}`, parser.IN_USER);
  }

  get host(): string {
    return this.port === "" ? this.hostname : `${this.hostname}:${this.port}`;
  }
  set host(text: Value) {
    this.#setHost(withoutBreaks(text), true);
  }

  get hostname(): string {
    return this.#parts.host ?? "";
  }
  set hostname(text: Value) {
    this.#setHost(withoutBreaks(text), false);
  }

  get port(): string {
    return this.#parts.port;
  }
  set port(text: Value) {
    const digits = `${text}` === "" ? "" : /^\d+/.exec(withoutBreaks(text))?.[0];
    if (this.#takesUser && digits !== undefined)
      this.#parts.port = parser.parsedPort(digits, this.#parts.scheme) ?? this.port;
  }

  get pathname(): string {
    const { path } = this.#parts;
    return typeof path === "string" ? path : path.map((step) => `/${step}`).join("");
  }
  set pathname(text: Value) {
    const [{ scheme, host, path }, steps] = [this.#parts, withoutBreaks(text)];
    if (typeof path === "string") return;
    if (steps === "" && host !== null && !isSpecial(scheme)) this.#parts.path = [];
    else this.#parts.path = parser.followed([], steps.replace(isSpecial(scheme) ? /^[/\\]/ : /^\//, ""), scheme);
  }

  get search(): string {
    return this.#parts.query ? `?${this.#parts.query}` : "";
  }
  set search(text: Value) {
    const query = withoutBreaks(`${text}`.replace(/^\?/, ""));
    this.#parts.query = `${text}` === "" ? null : parser.escapedQuery(query, this.#parts.scheme);
  }

  get searchParams(): URLSearchParams {
    return this.#searchParams;
  }

  get hash(): string {
    return this.#parts.fragment ? `#${this.#parts.fragment}` : "";
  }
  set hash(text: Value) {
    const fragment = withoutBreaks(`${text}`.replace(/^#/, ""));
    this.#parts.fragment = `${text}` === "" ? null : escaped(fragment, parser.IN_FRAGMENT);
  }

  toString(): string {
    return this.href;
  }

  toJSON(): string {
    return this.href;
  }

  get [Symbol.toStringTag](): string {
    return "URL";
  }

  [inspectCustom](depth: number, options: Value, inspect: Callback): Value {
    if (depth < 0) return this;
    const { href, origin, protocol, username, password, host, hostname, port, pathname, search, searchParams, hash } =
      this;
    const shown = {
      href,
      origin,
      protocol,
      username,
      password,
      host,
      hostname,
      port,
      pathname,
      search,
      searchParams,
      hash,
    };
    return `${this.constructor.name} ${inspect(shown, options)}`;
  }
}

/** It needs no `URL`, which is much to compile for `fileURLToPath(import.meta.url)`. */
export function fileURLToPath(url: Value): string {
  const text = typeof url === "object" && url?.href !== undefined ? url.href : requireString("path", url);
  if (!text.startsWith("file:")) throw coded(new TypeError("The URL must be of scheme file"), "ERR_INVALID_URL_SCHEME");
  const path = text.slice("file:".length).split("#")[0].split("?")[0].replace("//localhost/", "///");
  if (path.startsWith("//") && path[2] !== "/")
    throw coded(new TypeError('File URL host must be "localhost" or empty on linux'), "ERR_INVALID_FILE_URL_HOST");
  if (path.toLowerCase().includes("%2f"))
    throw coded(new TypeError("File URL path must not include encoded / characters"), "ERR_INVALID_FILE_URL_PATH");
  const real = resolve("/", decodeURIComponent(path));
  return path.endsWith("/") && real !== "/" ? `${real}/` : real;
}

export function pathToFileURL(path: Value): URL {
  const whole = resolve(requireString("path", path));
  return new URL(`file://${escaped(whole, "%?#\\[]|~")}${path.endsWith("/") && whole !== "/" ? "/" : ""}`);
}

export function format(url: Value, options?: Value): string {
  return url instanceof URL && options === undefined
    ? url.href
    : $stop("`format` of `node:url`, but for a plain `URL`");
}
