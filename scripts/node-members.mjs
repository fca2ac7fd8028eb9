#!/usr/bin/env node
// Prints compiler/syntax/library/node-members.txt: the names that Node has on each built-in of the library.
import fs from "node:fs";
import { WriteStream } from "node:tty";

if (!process.version.startsWith("v24.")) {
  console.error(`node-members: needs Node 24, not ${process.version}`);
  process.exit(2);
}

const TypedArray = Object.getPrototypeOf(Int8Array);
const classes = [
  ...[Object, Function, Array, String, Number, Boolean, Date, Map, Set, Iterator],
  ...[Error, TypeError, RangeError, ReferenceError, SyntaxError],
  ...[TypedArray, Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[Float32Array, Float64Array],
];
const namespaces = { globalThis, Math, JSON, console, process, performance, $fs: fs };

// Names that instances have, or that depend on where Node's output goes.
const streamNames = ["isTTY", "columns", "rows", "fd"];
const extraNames = { "Function.prototype": ["prototype"], "Error.prototype": ["stack"] };

/** Leaves out what only repeats the inherited value, such as the `message` of `TypeError.prototype`. */
function ownNames(object) {
  const parent = Object.getPrototypeOf(object) ?? {};
  const valueOf = (owner, name) => Object.getOwnPropertyDescriptor(owner, name)?.value;
  const repeats = (name) => typeof valueOf(object, name) === "string" && valueOf(object, name) === valueOf(parent, name);
  return Object.getOwnPropertyNames(object).filter((name) => !repeats(name));
}

function inheritedNames(object) {
  if (object === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(object), ...inheritedNames(Object.getPrototypeOf(object))];
}

function print(owner, names) {
  console.log(owner, [...new Set([...names, ...(extraNames[owner] ?? [])])].sort().join(" "));
}

console.log("# Made by scripts/node-members.mjs. Each line is an owner, then the names that it has under Node 24.");
for (const builtIn of classes) {
  print(builtIn.name, ownNames(builtIn));
  print(`${builtIn.name}.prototype`, ownNames(builtIn.prototype));
}
for (const [owner, namespace] of Object.entries(namespaces)) print(owner, inheritedNames(namespace));

const stream = [...inheritedNames(WriteStream.prototype), ...streamNames];
print("stdout", stream);
print("stderr", stream);
