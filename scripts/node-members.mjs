#!/usr/bin/env node
// Prints compiler/syntax/library/node-members.txt: the properties that Node has on each built-in of the library.
import { WriteStream } from "node:tty";
import "../corpus/prelude.mjs";

if (!process.version.startsWith("v24.")) {
  console.error(`node-members: needs Node 24, not ${process.version}`);
  process.exit(2);
}

const TypedArray = Object.getPrototypeOf(Int8Array);
const GeneratorFunction = function* () {}.constructor;
const AsyncFunction = async function () {}.constructor;
const AsyncGeneratorFunction = async function* () {}.constructor;
const classes = [
  ...[Object, Function, Array, String, Number, Boolean, Symbol, BigInt, Date, Proxy, Iterator],
  ...[RegExp, Promise, GeneratorFunction, AsyncFunction, AsyncGeneratorFunction],
  ...[Map, Set, WeakMap, WeakSet, WeakRef, FinalizationRegistry],
  ...[Error, TypeError, RangeError, ReferenceError, SyntaxError, EvalError, URIError, AggregateError],
  ...[TypedArray, Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[Float16Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array, ArrayBuffer, DataView],
];
const iterables = { Array: [], String: "", Map: new Map(), Set: new Set() };

const standard = new Map(Object.entries({ globalThis, Math, JSON, Reflect }));
for (const builtIn of classes) {
  standard.set(builtIn.name, builtIn);
  if (builtIn.prototype) standard.set(`${builtIn.name}.prototype`, builtIn.prototype);
}
for (const [kind, iterable] of Object.entries(iterables)) {
  standard.set(`${kind}Iterator.prototype`, Object.getPrototypeOf(iterable[Symbol.iterator]()));
}

const instances = {
  Generator: function* () {}.prototype,
  AsyncGenerator: async function* () {}.prototype,
  AsyncIterator: AsyncGeneratorFunction.prototype.prototype,
  IteratorHelper: [].values().drop(0),
  WrappedIterator: Iterator.from({}),
  RegExpStringIterator: "".matchAll(),
  Timeout: setTimeout(() => {}),
  Immediate: setImmediate(() => {}),
};
for (const [kind, instance] of Object.entries(instances)) {
  standard.set(`${kind}.prototype`, Object.getPrototypeOf(instance));
}

// The library makes each of these one object, with what Node's inherits.
const hosts = { console, process, performance, stdout: WriteStream.prototype, stderr: WriteStream.prototype };

// Names that instances have, or that depend on where Node's output goes.
const streamNames = ["isTTY", "columns", "rows", "fd"];
const extraNames = {
  "Error.prototype": ["stack"],
  "Timeout.prototype": Object.keys(instances.Timeout),
  "Immediate.prototype": Object.keys(instances.Immediate),
  stdout: streamNames,
  stderr: streamNames,
};

/** Its own properties by name, but for those under symbols that only Node has. */
function ownMembers(object) {
  const nameOf = (key) => {
    if (typeof key === "string") return key;
    const name = key.description.replace("Symbol.", "");
    return Symbol[name] === key ? `@@${name}` : undefined;
  };
  const member = (key) => [nameOf(key), Object.getOwnPropertyDescriptor(object, key)];
  return Reflect.ownKeys(object).filter(nameOf).map(member);
}

function inheritedMembers(object) {
  return object === Object.prototype ? [] : [...ownMembers(object), ...inheritedMembers(Object.getPrototypeOf(object))];
}

/** Each standard function, with the first place where it stands under its own name. */
const homes = new Map();
for (const [owner, object] of standard) {
  for (const [name, { value }] of ownMembers(object)) {
    if (typeof value === "function" && value.name === name && !homes.has(value)) homes.set(value, `${owner}:${name}`);
  }
}

function entry(owner, name, { value, set, writable = set !== undefined, enumerable, configurable }) {
  const parts = [name, `${writable ? "w" : ""}${enumerable ? "e" : ""}${configurable ? "c" : ""}`];
  if (typeof value === "function" && name !== "constructor" && name !== "prototype") {
    parts.push(value.length);
    if (homes.has(value) && homes.get(value) !== `${owner}:${name}`) parts.push(homes.get(value));
  }
  return parts.join(":");
}

function print(owner, members) {
  const extra = (extraNames[owner] ?? []).map((name) => [name, { writable: true, configurable: true }]);
  const all = [...members, ...extra];
  const nearest = all.filter(([name], index) => all.findIndex(([other]) => other === name) === index);
  console.log([owner, ...nearest.map(([name, descriptor]) => entry(owner, name, descriptor))].join(" "));
}

console.log("# Made by scripts/node-members.mjs. Each line is an owner, then the properties that it has under Node 24:");
console.log("# name:attributes, then for a function :length, and :owner:name if it is that member's function.");
for (const [owner, object] of standard) print(owner, (object === globalThis ? inheritedMembers : ownMembers)(object));
for (const [owner, object] of Object.entries(hosts)) print(owner, inheritedMembers(object));
