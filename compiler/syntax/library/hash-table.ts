// The insertion-ordered hash table under `Map` and `Set`.
//
// Entries are appended to `$keys`; deleting one leaves a hole. When the table is full or mostly holes, it is rebuilt
// and the entries move down. Reading and iterating write nothing to the table, so that threads may share it.

import { Array } from "./array.ts";
import { put, sameValueZero } from "./elements.ts";
import { Iterator } from "./iterator.ts";

const MIN_CAPACITY = 4;

/** Words of `$index` for each entry: a bucket, a link and a hash. */
const WORDS = 3;

/** The time between two rebuilds. One that has ended tells a cursor how the entries moved. */
class Epoch {
  $next: Epoch | null = null;
  /** The holes that were closed, in order; `null` if the table was cleared. */
  $holes: number[] | null = null;

  /** What the position before `entry` became. */
  $moved(entry: number): number {
    const holes = this.$holes;
    if (holes === null) return 0;
    let below = 0;
    while (below < holes.length && holes[below] < entry) below++;
    return entry - below;
  }
}

export abstract class HashTable {
  $keys: Value[] = [];
  $size = 0;
  /** A power of two: the number of buckets, and of entries that fit. */
  $capacity = MIN_CAPACITY;
  /** The buckets, then a link and a hash for each entry. A bucket or link holds an entry plus one, or 0. */
  $index: number[] = $newInt32Array(MIN_CAPACITY * WORDS);
  /** Only holes lie before this entry. A cache that evicts its oldest key would otherwise scan them every time. */
  $first = 0;
  $epoch = new Epoch();

  abstract $moveValue(to: number, from: number): void;
  abstract $truncateValues(length: number): void;

  /** The entry with this key, or -1. */
  $find(key: Value, hash: number): number {
    const index = this.$index;
    const capacity = this.$capacity;
    let entry = index[hash & (capacity - 1)] - 1;
    while (entry >= 0) {
      if (index[capacity + 2 * entry + 1] === hash && sameValueZero(this.$keys[entry], key)) return entry;
      entry = index[capacity + 2 * entry] - 1;
    }
    return -1;
  }

  /** Adds a key that is absent. */
  $append(key: Value, hash: number): void {
    if (this.$keys.length === this.$capacity) {
      this.$rebuild(this.$size * 2 > this.$capacity ? this.$capacity << 1 : this.$capacity);
    }
    this.$link(this.$keys.length, hash);
    // Adding 0 turns -0 into 0.
    $push(this.$keys, typeof key === "number" ? key + 0 : key);
    this.$size = (this.$size + 1) | 0;
  }

  $remove(entry: number): void {
    const index = this.$index;
    const capacity = this.$capacity;
    let link = index[capacity + 2 * entry + 1] & (capacity - 1);
    while (index[link] !== entry + 1) link = capacity + 2 * (index[link] - 1);
    index[link] = index[capacity + 2 * entry];

    delete this.$keys[entry];
    this.$size = (this.$size - 1) | 0;
    if (entry === this.$first) this.$first = this.$nextEntry(entry);
    if (this.$size * 8 < capacity && capacity > MIN_CAPACITY * 4) this.$rebuild(capacity >> 1);
  }

  $clear(): void {
    this.$endEpoch(null, 0);
    this.$size = 0;
    this.$capacity = MIN_CAPACITY;
    this.$index = $newInt32Array(MIN_CAPACITY * WORDS);
  }

  /** The first entry from `entry` on, or the length of `$keys`. */
  $nextEntry(entry: number): number {
    const keys = this.$keys;
    while (entry < keys.length && ($reflects() ? isHole(keys, entry) : !(entry in keys))) entry++;
    return entry | 0;
  }

  $link(entry: number, hash: number): void {
    const index = this.$index;
    const capacity = this.$capacity;
    const bucket = hash & (capacity - 1);
    index[capacity + 2 * entry] = index[bucket];
    index[capacity + 2 * entry + 1] = hash;
    index[bucket] = entry + 1;
  }

  $rebuild(capacity: number): void {
    const keys = this.$keys;
    const oldIndex = this.$index;
    const oldCapacity = this.$capacity;
    this.$index = $newInt32Array(capacity * WORDS);
    this.$capacity = capacity;
    const holes: number[] = [];
    for (let from = 0; from < keys.length; from++) {
      if ($reflects() ? isHole(keys, from) : !(from in keys)) {
        $push(holes, from);
        continue;
      }
      const to = from - holes.length;
      this.$link(to, oldIndex[oldCapacity + 2 * from + 1]);
      if (to === from) continue;
      if ($reflects()) put(keys, to, keys[from]);
      else keys[to] = keys[from];
      this.$moveValue(to, from);
    }
    if (holes.length > 0) this.$endEpoch(holes, this.$size);
  }

  $endEpoch(holes: number[] | null, length: number): void {
    this.$keys.length = length;
    this.$truncateValues(length);
    this.$first = 0;
    const next = new Epoch();
    this.$epoch.$holes = holes;
    this.$epoch.$next = next;
    this.$epoch = next;
  }
}

/** A prototype's element may show through a hole. */
export function isHole(keys: Value[], entry: number): boolean {
  if (!(entry in keys)) return true;
  return !$hasPlainElements(keys) && !$isPristine(keys) && entry in Array.prototype && !$hasOwn(keys, `${entry}`);
}

/** Visits the entries in order, those that are added on the way included. */
export abstract class TableCursor<Table extends HashTable> extends Iterator {
  declare $table: Table;
  declare $epoch: Epoch;
  /** One past the current entry. */
  $position = 0;
  $done = false;

  constructor(table: Table) {
    super();
    this.$table = table;
    this.$epoch = table.$epoch;
  }

  $step(): boolean {
    if (this.$done) return false;
    while (this.$epoch.$next !== null) {
      this.$position = this.$epoch.$moved(this.$position) | 0;
      this.$epoch = this.$epoch.$next;
    }
    const table = this.$table;
    const entry = table.$nextEntry($max(this.$position, table.$first));
    this.$position = (entry + 1) | 0;
    this.$done = entry >= table.$keys.length;
    return !this.$done;
  }

  get $key(): Value {
    return this.$table.$keys[this.$position - 1];
  }
}
