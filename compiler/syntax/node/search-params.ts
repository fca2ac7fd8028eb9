// `URLSearchParams`.

import { coded, requireArguments } from "./errors.ts";
import { inspectCustom, usePrinter } from "./printer.ts";
import { escaped, IN_FORM, unescaped } from "./url-parser.ts";

/** Where the pairs live: in a URL's query, or by themselves. */
export interface Query {
  read(): string;
  write(text: string): void;
}

const QUERY = Symbol("query");

function wellFormed(value: Value): string {
  return `${value}`.toWellFormed();
}

/** As in Node: beside a faulty escape, a character outside ASCII counts as one byte. */
function decoded(part: string): string {
  const text = part.replaceAll("+", " ");
  if (!/%\+*[\da-f]\+*[\da-f]/i.test(part)) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return unescaped(text);
  }
}

function pairsIn(text: string): string[][] {
  const pairs = text.split("&").filter((pair) => pair !== "");
  return pairs.map((pair) => /^([^=]*)=?(.*)$/s.exec(pair)!.slice(1).map(decoded));
}

function textOf(pairs: string[][]): string {
  return pairs.map((pair) => pair.map((part) => escaped(part, IN_FORM).replaceAll("%20", "+")).join("=")).join("&");
}

function pairsFrom(source: Value): string[][] {
  if (typeof source !== "object" || source === null) return pairsIn(wellFormed(source).replace(/^\?/, ""));
  const pairs = (Symbol.iterator in source ? [...source] : Object.entries(source)).map((pair) =>
    [...pair].map(wellFormed),
  );
  if (pairs.some((pair) => pair.length !== 2))
    throw coded(new TypeError("Each query pair must be an iterable [name, value] tuple"), "ERR_INVALID_TUPLE");
  return pairs;
}

function matching(name: Value, value?: Value): (pair: string[]) => boolean {
  const [key, wanted] = [wellFormed(name), value === undefined ? undefined : wellFormed(value)];
  return (pair) => pair[0] === key && (wanted === undefined || pair[1] === wanted);
}

export function searchParamsOf(query: Query): URLSearchParams {
  return new URLSearchParams({ [QUERY]: query });
}

export class URLSearchParams {
  #query: Query | undefined;
  #known = "";
  #held: string[][] = [];

  static {
    usePrinter();
  }

  constructor(source: Value = "") {
    this.#query = source?.[QUERY];
    if (this.#query === undefined) this.#held = pairsFrom(source);
  }

  get #pairs(): string[][] {
    const text = this.#query?.read() ?? "";
    if (text !== this.#known) [this.#known, this.#held] = [text, pairsIn(text)];
    return this.#held;
  }
  set #pairs(pairs: string[][]) {
    this.#held = pairs;
    this.#query?.write((this.#known = textOf(pairs)));
  }

  get size(): number {
    return this.#pairs.length;
  }

  get(name: Value): string | null {
    requireArguments(arguments.length, "name");
    return this.getAll(name)[0] ?? null;
  }

  getAll(name: Value): string[] {
    requireArguments(arguments.length, "name");
    return this.#pairs.filter(matching(name)).map(([, value]) => value);
  }

  has(name: Value, value?: Value): boolean {
    requireArguments(arguments.length, "name");
    return this.#pairs.some(matching(name, value));
  }

  append(name: Value, value: Value): void {
    requireArguments(arguments.length, "name", "value");
    this.#pairs = [...this.#pairs, ...pairsFrom([[name, value]])];
  }

  delete(name: Value, value?: Value): void {
    requireArguments(arguments.length, "name");
    const matches = matching(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
  }

  set(name: Value, value: Value): void {
    requireArguments(arguments.length, "name", "value");
    const pair = [name, value].map(wellFormed);
    const first = this.#pairs.findIndex(([key]) => key === pair[0]);
    const others = this.#pairs.filter(([key]) => key !== pair[0]);
    this.#pairs = others.toSpliced(first < 0 ? others.length : first, 0, pair);
  }

  sort(): void {
    this.#pairs = this.#pairs.toSorted(([a], [b]) => (a < b ? -1 : +(a > b)));
  }

  forEach(visit: Callback, receiver?: Value): void {
    for (const [key, value] of this.#pairs) visit.call(receiver, value, key, this);
  }

  entries(): Iterator<string[]> {
    return this.#pairs.map((pair) => pair.slice()).values();
  }

  keys(): Iterator<string> {
    return this.#pairs.map(([key]) => key).values();
  }

  values(): Iterator<string> {
    return this.#pairs.map(([, value]) => value).values();
  }

  [Symbol.iterator](): Iterator<string[]> {
    return this.entries();
  }

  toString(): string {
    return textOf(this.#pairs);
  }

  get [Symbol.toStringTag](): string {
    return "URLSearchParams";
  }

  [inspectCustom](depth: number, options: Value, inspect: Callback): string {
    if (depth < 0) return "[Object]";
    const pairs = this.#pairs.map((pair) => pair.map((part) => inspect(part, options)).join(" => "));
    const isLong = pairs.join(", ").length > options.breakLength;
    return `URLSearchParams {${pairs.length === 0 ? "" : isLong ? `\n  ${pairs.join(",\n  ")} ` : ` ${pairs.join(", ")} `}}`;
  }
}
