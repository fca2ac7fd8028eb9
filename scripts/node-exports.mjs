#!/usr/bin/env node
// Prints compiler/syntax/node/exports.txt: what each of Node's modules exports.
import { builtinModules, createRequire } from "node:module";

if (!process.version.startsWith("v24.")) {
  console.error(`node-exports: needs Node 24, not ${process.version}`);
  process.exit(2);
}

process.noDeprecation = true;
process.removeAllListeners("warning");
const require = createRequire(import.meta.url);
console.log("# Made by scripts/node-exports.mjs. Each line is a module, then its exports under Node 24:");
console.log("# name:attributes, then for a function :length.");
for (const name of builtinModules.filter((name) => !name.startsWith("_"))) {
  const exports = require(name);
  const entry = (key) => (typeof exports[key] === "function" ? `${key}:wec:${exports[key].length}` : `${key}:wec`);
  const keys = Object.keys(exports).filter((key) => !key.startsWith("_") && (name !== "process" || key !== "send"));
  console.log([name, ...keys.map(entry)].join(" "));
}
