// Clocks.

import { isObject, throwTypeError } from "./arguments.ts";
import { SyntaxError } from "./error.ts";

export const performance = {
  $tag: "Performance",
  [Symbol.toStringTag]: "Performance",

  now(): number {
    if (this !== performance) throwTypeError("the receiver is not `performance`");
    return $clock(1);
  },

  mark(name: Value, options: Value): Value {
    return record(`${name}`, "mark", options?.startTime ?? $clock(1), 0, options?.detail);
  },

  measure(name: Value, start: Value, end: Value): Value {
    if (isObject(start)) $unsupported("the options of `performance.measure`");
    const from = start === undefined ? 0 : timeOfMark(`${start}`);
    return record(`${name}`, "measure", from, (end === undefined ? $clock(1) : timeOfMark(`${end}`)) - from, null);
  },

  getEntriesByName(name: Value, type: Value): Value[] {
    return entries((entry) => entry.name === name && (type === undefined || entry.entryType === type));
  },

  getEntriesByType(type: Value): Value[] {
    return entries((entry) => entry.entryType === type);
  },

  clearMarks(name: Value): void {
    clear("mark", name);
  },

  clearMeasures(name: Value): void {
    clear("measure", name);
  },

  get timeOrigin(): number {
    return $clock(0) - $clock(1);
  },
};

class Timeline {
  static $entries: Value = null;
}

function record(name: string, entryType: string, startTime: number, duration: number, detail: Value): Value {
  const entry = { name, entryType, startTime, duration, detail: detail ?? null };
  $push((Timeline.$entries ??= []), entry);
  return entry;
}

function entries(isWanted: (entry: Value) => boolean): Value[] {
  const found: Value[] = [];
  for (let i = 0; i < (Timeline.$entries?.length ?? 0); i++) {
    if (isWanted(Timeline.$entries[i])) $push(found, Timeline.$entries[i]);
  }
  return found;
}

function clear(type: string, name: Value): void {
  Timeline.$entries = entries((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
}

function timeOfMark(name: string): number {
  const marks = entries((entry) => entry.entryType === "mark" && entry.name === name);
  if (marks.length === 0) throw new SyntaxError(`there is no mark ${name}`);
  return marks[marks.length - 1].startTime;
}

export function tick(): number {
  return $clock(2);
}

export function tick_d(): number {
  return $clock(2);
}
