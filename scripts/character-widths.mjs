#!/usr/bin/env -S node --expose-internals
// Prints how wide Node takes each character to be when it aligns an array, as a Rust expression:
//   scripts/character-widths.mjs > compiler/runtime/src/native/inspect/widths.in
import { createRequire } from "node:module";

const { getStringWidth } = createRequire(import.meta.url)("internal/util/inspect");

const runs = [];
for (let point = 0, previous = -1; point <= 0x10ffff; point++) {
  const width = getStringWidth(String.fromCodePoint(point));
  if (width !== previous) runs.push(`(0x${point.toString(16).toUpperCase()}, ${width}),`);
  previous = width;
}

console.log("// Made by scripts/character-widths.mjs: the first code point of each run, and its width.\n&[");
for (let start = 0; start < runs.length; start += 8) console.log(`    ${runs.slice(start, start + 8).join(" ")}`);
console.log("]");
