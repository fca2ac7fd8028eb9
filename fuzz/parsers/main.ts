// `main.ts PARSER SEED COUNT [FIRST]` prints a line for each input from FIRST up to COUNT.
// It has three columns: the input, the result, and any flaw of Node that could make its result another.

import { dates } from "./dates.ts";
import { Random } from "./grammar.ts";
import { json } from "./json.ts";
import { numbers } from "./numbers.ts";
import { attempt, type Parser, shown } from "./parser.ts";
import { patterns } from "./patterns.ts";
import { queries, urls } from "./urls.ts";

declare const process: { argv: string[] };

const PARSERS: Record<string, Parser> = { patterns, json, dates, urls, queries, numbers };

const [name, seed, count, first = "0"] = process.argv.slice(2);
const parser = PARSERS[name];
for (let index = +first; index < +count; index++) {
  const input = parser.input(new Random(+seed, index));
  const result = attempt(() => parser.result(input));
  console.log(`${shown(input)}\t${shown(result)}\t${parser.flaw?.(input, result) ?? ""}`);
}
