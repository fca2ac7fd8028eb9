// What the fuzzer needs to know of a parser, and how it prints.

import type { Random } from "./grammar.ts";

export interface Parser {
  input(random: Random): string[];
  result(input: string[]): unknown;
  /** A departure of Node from ECMAScript that docs/language.md permits playc not to follow, if it could explain this. */
  flaw?(input: string[], result: unknown): string | undefined;
}

/** The result, or the class of the error. */
export function attempt(action: () => unknown): unknown {
  try {
    return action();
  } catch (error) {
    return (error as Error).name;
  }
}

/** One line of ASCII. It does not use `JSON.stringify`, which is under test. */
export function shown(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : `${value}`;
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  const members = Object.entries(value).map(([key, member]) => `${quoted(key)}: ${shown(member)}`);
  return `{${members.join(", ")}}`;
}

function quoted(text: string): string {
  let result = "";
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit < 0x20 || unit > 0x7e) result += `\\u${unit.toString(16).padStart(4, "0")}`;
    else result += text[i] === '"' || text[i] === "\\" ? `\\${text[i]}` : text[i];
  }
  return `"${result}"`;
}
