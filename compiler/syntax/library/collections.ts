// `Map`, `Set` and their iterators.

import { isNullish, requireFunction, throwTypeError, withThis } from "./arguments.ts";
import { put } from "./elements.ts";
import { HashTable, TableCursor } from "./hash-table.ts";
import { nextStep, type Step } from "./iterator.ts";
import { requireEntry } from "./object.ts";
import * as operations from "./set-operations.ts";

export class Map extends HashTable {
  $$$toStringTag = "Map";
  $values: Value[] = [];

  constructor(entries?: Value) {
    super();
    if (isNullish(entries)) return;
    if ($reflects()) {
      addEntries(this, entries);
      return;
    }
    for (const entry of entries) {
      requireEntry(entry);
      this.set(entry[0], entry[1]);
    }
  }

  static get [Symbol.species](): Value {
    return this;
  }

  static groupBy(items: Value, keyOf: Callback): Map {
    requireFunction(keyOf);
    const groups = new Map();
    let index = 0;
    for (const item of items) {
      const key = keyOf(item, index++);
      const group = lookUp(groups, key);
      if (group === undefined) store(groups, key, [item]);
      else $push(group, item);
    }
    return groups;
  }

  get size(): number {
    requireMap(this);
    return this.$size;
  }

  get(key: Value): Value {
    requireMap(this);
    const entry = this.$find(key, $hash(key));
    return entry < 0 ? undefined : this.$values[entry];
  }

  has(key: Value): boolean {
    requireMap(this);
    return this.$find(key, $hash(key)) >= 0;
  }

  set(key: Value, value: Value): this {
    requireMap(this);
    const hash = $hash(key);
    const entry = this.$find(key, hash);
    if (entry >= 0) {
      this.$values[entry] = value;
    } else {
      this.$append(key, hash);
      $push(this.$values, value);
    }
    return this;
  }

  delete(key: Value): boolean {
    requireMap(this);
    return remove(this, key);
  }

  clear(): void {
    requireMap(this);
    this.$clear();
  }

  forEach(visit: Callback, thisArg: Value): void {
    requireMap(this);
    requireFunction(visit);
    if (thisArg !== undefined) visit = withThis(visit, thisArg);
    const cursor = new MapValues(this);
    while (cursor.$step()) visit(cursor.$value, cursor.$key, this);
  }

  keys(): MapKeys {
    requireMap(this);
    return new MapKeys(this);
  }

  values(): MapValues {
    requireMap(this);
    return new MapValues(this);
  }

  entries(): MapEntries {
    requireMap(this);
    return new MapEntries(this);
  }

  $cursor(): MapEntries {
    return new MapEntries(this);
  }

  $moveValue(to: number, from: number): void {
    if ($reflects()) put(this.$values, to, this.$values[from]);
    else this.$values[to] = this.$values[from];
  }

  $truncateValues(length: number): void {
    this.$values.length = length;
  }
}

export class Set extends HashTable {
  $$$toStringTag = "Set";

  constructor(items?: Value) {
    super();
    if (isNullish(items)) return;
    if ($reflects()) addItems(this, items);
    else for (const item of items) this.add(item);
  }

  static get [Symbol.species](): Value {
    return this;
  }

  get size(): number {
    requireSet(this);
    return this.$size;
  }

  has(key: Value): boolean {
    requireSet(this);
    return this.$find(key, $hash(key)) >= 0;
  }

  add(key: Value): this {
    requireSet(this);
    const hash = $hash(key);
    if (this.$find(key, hash) < 0) this.$append(key, hash);
    return this;
  }

  delete(key: Value): boolean {
    requireSet(this);
    const entry = this.$find(key, $hash(key));
    if (entry < 0) return false;
    this.$remove(entry);
    return true;
  }

  clear(): void {
    requireSet(this);
    this.$clear();
  }

  forEach(visit: Callback, thisArg: Value): void {
    requireSet(this);
    requireFunction(visit);
    if (thisArg !== undefined) visit = withThis(visit, thisArg);
    const cursor = new SetValues(this);
    while (cursor.$step()) visit(cursor.$key, cursor.$key, this);
  }

  values(): SetValues {
    requireSet(this);
    return new SetValues(this);
  }

  entries(): SetEntries {
    requireSet(this);
    return new SetEntries(this);
  }

  union(other: Value): Set {
    requireSet(this);
    return operations.union(this, other);
  }

  intersection(other: Value): Set {
    requireSet(this);
    return operations.intersection(this, other);
  }

  difference(other: Value): Set {
    requireSet(this);
    return operations.difference(this, other);
  }

  symmetricDifference(other: Value): Set {
    requireSet(this);
    return operations.symmetricDifference(this, other);
  }

  isSubsetOf(other: Value): boolean {
    requireSet(this);
    return operations.isSubset(this, other);
  }

  isSupersetOf(other: Value): boolean {
    requireSet(this);
    return operations.isSuperset(this, other);
  }

  isDisjointFrom(other: Value): boolean {
    requireSet(this);
    return operations.isDisjoint(this, other);
  }

  $cursor(): SetValues {
    return new SetValues(this);
  }

  $moveValue(): void {}

  $truncateValues(): void {}
}

/** Fills a new map through its `set`, which is looked up once. */
export function addEntries(map: Value, entries: Value): void {
  const set = map.set;
  requireFunction(set);
  for (const entry of entries) {
    requireEntry(entry);
    $apply(set, map, [entry[0], entry[1]]);
  }
}

export function addItems(set: Value, items: Value): void {
  const add = set.add;
  requireFunction(add);
  for (const item of items) $apply(add, set, [item]);
}

// `get`, `set` and `delete` for the library's own maps: a program may have replaced the methods.

export function lookUp(map: Map, key: Value): Value {
  const entry = map.$find(key, $hash(key));
  return entry < 0 ? undefined : map.$values[entry];
}

export function store(map: Map, key: Value, value: Value): void {
  const hash = $hash(key);
  const entry = map.$find(key, hash);
  if (entry >= 0) {
    map.$values[entry] = value;
  } else {
    map.$append(key, hash);
    $push(map.$values, value);
  }
}

export function remove(map: Map, key: Value): boolean {
  const entry = map.$find(key, $hash(key));
  if (entry < 0) return false;
  delete map.$values[entry];
  map.$remove(entry);
  return true;
}

function requireMap(receiver: Value): void {
  if (!(receiver instanceof Map)) throwTypeError("the receiver is not a Map");
}

function requireSet(receiver: Value): void {
  if (!(receiver instanceof Set)) throwTypeError("the receiver is not a Set");
}

abstract class MapIterator extends TableCursor<Map> {
  $$$toStringTag = "Map Iterator";

  next(): Step {
    return nextStep(this, this instanceof MapIterator);
  }

  get $tag(): string {
    return "Map Iterator";
  }
}

class MapKeys extends MapIterator {
  get $value(): Value {
    return this.$key;
  }
}

class MapValues extends MapIterator {
  get $value(): Value {
    return this.$table.$values[this.$position - 1];
  }
}

class MapEntries extends MapIterator {
  get $value(): Value[] {
    return [this.$key, this.$table.$values[this.$position - 1]];
  }
}

abstract class SetIterator extends TableCursor<Set> {
  $$$toStringTag = "Set Iterator";

  next(): Step {
    return nextStep(this, this instanceof SetIterator);
  }

  get $tag(): string {
    return "Set Iterator";
  }
}

export class SetValues extends SetIterator {
  get $value(): Value {
    return this.$key;
  }
}

class SetEntries extends SetIterator {
  get $value(): Value[] {
    return [this.$key, this.$key];
  }
}
