#!/usr/bin/env node
// Rewrites the runtime's tables for regular expressions with what they are under this Node.
// The names in properties.txt say which properties there are: add a line with a new one's name.
import { readFileSync, writeFileSync } from "node:fs";

const folder = new URL("../compiler/runtime/src/native/pattern/", import.meta.url);
const points = Array.from({ length: 0x110000 }, (_, point) => point);
const textOf = (list) => list.map((point) => String.fromCodePoint(point)).join("");

// Side by side, the two kinds of surrogate would pair up.
const halves = [points.slice(0, 0xdc00), points.slice(0xdc00)].map(textOf);

/** Where the set begins and ends, by turns. */
function bounds(name) {
  const found = [];
  for (const half of halves) {
    for (const [run] of half.matchAll(new RegExp(`\\p{${name}}+`, "gu"))) {
      const first = run.codePointAt(0);
      if (found.at(-1) === first) found.pop();
      else found.push(first);
      found.push([...run.slice(-2)].at(-1).codePointAt(0) + 1);
    }
  }
  return found;
}

function properties(old) {
  const namesBySet = new Map();
  for (const name of old.trim().split("\n").flatMap((line) => line.split(" ")[0].split("|"))) {
    const distances = bounds(name).map((bound, index, all) => (bound - (all[index - 1] ?? 0)).toString(36));
    const set = distances.join(" ");
    namesBySet.set(set, [...(namesBySet.get(set) ?? []), name]);
  }
  return [...namesBySet].map(([set, names]) => `${names.join("|")} ${set}\n`).join("");
}

function cases(flags) {
  const hasCase = /[\p{Cased}\p{Changes_When_Casemapped}\p{Changes_When_Casefolded}]/u;
  const cased = points.filter((point) => (flags || point < 0x10000) && hasCase.test(String.fromCodePoint(point)));
  const text = textOf(cased);
  const least = (point) => new RegExp(String.fromCodePoint(point), `i${flags}`).exec(text)[0].codePointAt(0);
  const pairs = cased.map((point) => [point, least(point)]).filter(([point, other]) => point !== other);
  const items = pairs.map((pair) => `(${pair.join(",")}),`).join("");
  return `&[\n${items.replace(/.{1,115}\),/g, "$&\n")}],\n`;
}

const list = new URL("properties.txt", folder);
writeFileSync(list, properties(readFileSync(list, "utf8")));
writeFileSync(new URL("cases.in", folder), `// Made by scripts/unicode-tables.mjs.\n[\n${cases("")}${cases("u")}]\n`);
