// The methods of `Set` that take another set, or anything with `size`, `has` and `keys`.

import { requireFunction, requireObject, throwTypeError, toInteger } from "./arguments.ts";
import { Set, SetValues } from "./collections.ts";
import { RangeError } from "./error.ts";
import { type Cursor, protocolCursor } from "./iterator.ts";

/** ECMAScript's Set Record. */
class SetLike {
  declare $set: Value;
  declare $count: number;
  declare $hasMethod: Callback;
  declare $keysMethod: Callback;

  constructor(set: Value) {
    requireObject(set);
    const size = +set.size;
    if (size !== size) throwTypeError("the size is not a number");
    if (toInteger(size) < 0) throw new RangeError("the size is negative");
    this.$set = set;
    this.$count = toInteger(size);
    requireFunction((this.$hasMethod = set.has));
    requireFunction((this.$keysMethod = set.keys));
  }

  $has(key: Value): boolean {
    return !!$apply(this.$hasMethod, this.$set, [key]);
  }

  $members(): Cursor {
    return protocolCursor($apply(this.$keysMethod, this.$set, []), true);
  }
}

function has(set: Set, key: Value): boolean {
  return set.$find(key, $hash(key)) >= 0;
}

function add(set: Set, key: Value): void {
  if (!has(set, key)) set.$append(key, $hash(key));
}

function remove(set: Set, key: Value): void {
  const entry = set.$find(key, $hash(key));
  if (entry >= 0) set.$remove(entry);
}

function addAll(set: Set, members: Cursor): Set {
  while (members.$step()) add(set, members.$value);
  return set;
}

function copyOf(set: Set): Set {
  return addAll(new Set(), new SetValues(set));
}

export function union(set: Set, other: Value): Set {
  const members = new SetLike(other).$members();
  return addAll(copyOf(set), members);
}

export function intersection(set: Set, other: Value): Set {
  const like = new SetLike(other);
  const result = new Set();
  const isSmaller = set.$size <= like.$count;
  for (const members = isSmaller ? new SetValues(set) : like.$members(); members.$step();) {
    const key = members.$value;
    if (isSmaller ? like.$has(key) : has(set, key)) add(result, key);
  }
  return result;
}

export function difference(set: Set, other: Value): Set {
  const like = new SetLike(other);
  const result = copyOf(set);
  const isSmaller = set.$size <= like.$count;
  for (const members = isSmaller ? new SetValues(result) : like.$members(); members.$step();) {
    const key = members.$value;
    if (!isSmaller || like.$has(key)) remove(result, key);
  }
  return result;
}

export function symmetricDifference(set: Set, other: Value): Set {
  const members = new SetLike(other).$members();
  const result = copyOf(set);
  while (members.$step()) {
    const key = members.$value;
    if (has(set, key)) remove(result, key);
    else add(result, key);
  }
  return result;
}

export function isSubset(set: Set, other: Value): boolean {
  const like = new SetLike(other);
  return set.$size <= like.$count && allAre(true, new SetValues(set), (key) => like.$has(key));
}

export function isSuperset(set: Set, other: Value): boolean {
  const like = new SetLike(other);
  return set.$size >= like.$count && allAre(true, like.$members(), (key) => has(set, key));
}

export function isDisjoint(set: Set, other: Value): boolean {
  const like = new SetLike(other);
  if (set.$size <= like.$count) return allAre(false, new SetValues(set), (key) => like.$has(key));
  return allAre(false, like.$members(), (key) => has(set, key));
}

function allAre(wanted: boolean, members: Cursor, test: Callback): boolean {
  while (members.$step()) {
    if (test(members.$value) === wanted) continue;
    members.$close(false);
    return false;
  }
  return true;
}
