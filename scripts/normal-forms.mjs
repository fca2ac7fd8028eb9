#!/usr/bin/env node
// Prints compiler/syntax/node/normal-forms.ts: what `normalize` does to each character under this Node.

const isHangul = (point) => point >= 0xac00 && point <= 0xd7a3;
const characters = Array.from({ length: 0x110000 }, (_, point) => point)
  .filter((point) => !isHangul(point))
  .map((point) => String.fromCodePoint(point));
const coded = (text) => [...text].map((character) => character.codePointAt(0).toString(36)).join(".");

/** Whether the canonical order swaps two marks. */
const swaps = (first, second) => (first + second).normalize("NFD") !== first + second;

function marksByClass() {
  const [lowest, highest] = ["\u0334", "\u0345"];
  const isMark = (it) => it.normalize("NFD") === it && (swaps(it, lowest) || swaps(highest, it));
  const marks = characters.filter(isMark).sort((a, b) => swaps(a, b) - swaps(b, a));
  const groups = [[]];
  for (const [index, mark] of marks.entries()) {
    if (index > 0 && swaps(mark, marks[index - 1])) groups.push([]);
    groups.at(-1).push(mark);
  }
  return groups.flatMap((group, rank) => group.map((mark) => coded(mark + String.fromCodePoint(rank + 1))));
}

function table(name, comment, entries) {
  const lines = entries.join(" ").match(/\S.{0,118}(?= |$)/g);
  return `\n/** ${comment} */\nexport const ${name} = \`\n${lines.join("\n")}\n\`;`;
}

const decomposed = (form, wanted) => characters.filter(wanted).map((it) => coded(it + it.normalize(form)));
const differs = (a, b) => (it) => it.normalize(a) !== (b ? it.normalize(b) : it);
const recomposes = (it) => differs("NFD")(it) && !differs("NFC")(it);
console.log(`// Written by scripts/normal-forms.mjs, from Unicode ${process.versions.unicode}.`);
console.log("// An entry is a character and what it maps to, as code points in base 36.");
console.log(table("COMPOSITES", "Canonical decompositions that are composed again.", decomposed("NFD", recomposes)));
console.log(table("EXCLUDED", "The other canonical decompositions.", decomposed("NFD", differs("NFC"))));
console.log(
  table("COMPATIBLE", "Those of compatibility, where they differ.", decomposed("NFKD", differs("NFKD", "NFD"))),
);
console.log(table("MARKS", "The rank of each combining class but 0.", marksByClass()));
