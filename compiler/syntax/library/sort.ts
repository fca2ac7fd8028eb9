// Sorting, by Tim Peters's merge sort with V8's parameters.
//
// Any stable sort would satisfy ECMAScript. But programs pass inconsistent comparators, such as `a > b ? 1 : -1`, and
// count comparisons, so this one asks the same questions as Node, in the same order.

import { throwTypeError } from "./arguments.ts";
import { put } from "./elements.ts";

/** How many wins in a row start a search, in place of comparing one by one. */
const GALLOP_AFTER = 7;

export function requireComparator(compare: Value): void {
  if (compare !== undefined && typeof compare !== "function") throwTypeError("the comparator is not a function");
}

/** The elements in order. Holes are left out, or read as values. `undefined` comes last and is never compared. */
export function sortedElements(array: Value[], length: number, compare: Value, skipsHoles: boolean): Value[] {
  const items: Value[] = [];
  let undefinedCount = 0;
  for (let i = 0; i < length; i++) {
    if ($reflects() && skipsHoles && !(i in array)) continue;
    const value = array[i];
    if (value !== undefined) $push(items, value);
    else if ($reflects() || i in array) undefinedCount++;
  }
  sort(items, compare === undefined ? compareAsText : compare);
  for (; undefinedCount > 0; undefinedCount--) $push(items, undefined);
  return items;
}

function compareAsText(a: Value, b: Value): number {
  return `${a}` < `${b}` ? -1 : 0;
}

export function sort(items: Value[], compare: Callback): void {
  const length = items.length;
  if (length < 2) return;
  const shortest = shortestRun(length);
  if (shortest === length) {
    extendRun(items, compare, 0, length);
    return;
  }
  const runs = new Runs(items, compare);
  for (let start = 0; start < length;) {
    start = extendRun(items, compare, start, $min(start + shortest, length));
    runs.$add(start);
  }
  runs.$mergeAll();
}

/** A length below 64 that divides the whole into a power of two runs, or slightly fewer. */
function shortestRun(length: number): number {
  let remainder = 0;
  for (; length >= 64; length >>= 1) remainder |= length & 1;
  return length + remainder;
}

/** Makes an ascending run from `start` to at least `minimumEnd`, and returns its end. */
function extendRun(items: Value[], compare: Callback, start: number, minimumEnd: number): number {
  let end = naturalRun(items, compare, start);
  for (; end < minimumEnd; end++) {
    const item = items[end];
    let low = start;
    let high = end;
    while (low < high) {
      const middle = low + ((high - low) >> 1);
      if (compare(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let i = end; i > low; i--) items[i] = items[i - 1];
    items[low] = item;
  }
  return end;
}

/** The end of what already ascends or strictly descends from `start`. The latter is reversed. */
function naturalRun(items: Value[], compare: Callback, start: number): number {
  if (start + 1 === items.length) return items.length;
  const descends = compare(items[start + 1], items[start]) < 0;
  let end = start + 2;
  while (end < items.length && compare(items[end], items[end - 1]) < 0 === descends) end++;
  for (let low = start, high = end - 1; descends && low < high; low++, high--) {
    const item = items[low];
    items[low] = items[high];
    items[high] = item;
  }
  return end;
}

/** The stack of sorted runs that wait to be merged. */
class Runs {
  declare $items: Value[];
  declare $compare: Callback;
  /** Run `n` lies between bounds `n` and `n + 1`. */
  $bounds = [0];
  $spare: Value[] = [];
  $gallopAfter = GALLOP_AFTER;

  constructor(items: Value[], compare: Callback) {
    this.$items = items;
    this.$compare = compare;
  }

  /** Pushes a run, then merges until each is longer than the two above it together. */
  $add(end: number): void {
    $push(this.$bounds, end);
    while (this.$bounds.length > 2) {
      const top = this.$bounds.length - 2;
      if (this.$isShort(top - 2) || this.$isShort(top - 3)) this.$mergeWithShorterNeighbour(top - 1);
      else if (this.$length(top - 1) <= this.$length(top)) this.$merge(top - 1);
      else break;
    }
  }

  $mergeAll(): void {
    while (this.$bounds.length > 2) this.$mergeWithShorterNeighbour(this.$bounds.length - 3);
  }

  $length(run: number): number {
    return this.$bounds[run + 1] - this.$bounds[run];
  }

  $isShort(run: number): boolean {
    return run >= 0 && this.$length(run) <= this.$length(run + 1) + this.$length(run + 2);
  }

  $mergeWithShorterNeighbour(run: number): void {
    this.$merge(run > 0 && this.$length(run - 1) < this.$length(run + 1) ? run - 1 : run);
  }

  /** Merges a run with the next, leaving alone what is already in place at either end. */
  $merge(run: number): void {
    const items = this.$items;
    const bounds = this.$bounds;
    const middle = bounds[run + 1];
    const limit = bounds[run + 2];
    const start = this.$gallop(items[middle], true, items, bounds[run], middle, bounds[run]);
    for (let i = run + 1; i + 1 < bounds.length; i++) bounds[i] = bounds[i + 1];
    $pop(bounds);
    if (start === middle) return;
    const end = this.$gallop(items[middle - 1], false, items, middle, limit, limit - 1);
    if (end === middle) return;
    if (middle - start <= end - middle) this.$mergeUpward(start, middle, end);
    else this.$mergeDownward(start, middle, end);
  }

  /** Where `key` belongs in a sorted range, after or before its equals. Doubles its steps from `hint`, then halves. */
  $gallop(key: Value, afterEquals: boolean, array: Value[], start: number, end: number, hint: number): number {
    const upward = this.$precedes(array[hint], key, afterEquals);
    const reach = upward ? end - hint : hint - start + 1;
    let near = 0;
    let far = 1;
    while (far < reach && this.$precedes(array[upward ? hint + far : hint - far], key, afterEquals) === upward) {
      near = far;
      far = far * 2 + 1;
    }
    far = $min(far, reach);
    let low = (upward ? hint + near : hint - far) + 1;
    let high = upward ? hint + far : hint - near;
    while (low < high) {
      const middle = low + ((high - low) >> 1);
      if (this.$precedes(array[middle], key, afterEquals)) low = middle + 1;
      else high = middle;
    }
    return high;
  }

  $precedes(item: Value, key: Value, ifEqual: boolean): boolean {
    const compare = this.$compare;
    return ifEqual ? !(compare(key, item) < 0) : compare(item, key) < 0;
  }

  $setAside(start: number, end: number): Value[] {
    const spare = this.$spare;
    for (let i = start; i < end; i++) {
      if ($reflects()) put(spare, i - start, this.$items[i]);
      else spare[i - start] = this.$items[i];
    }
    return spare;
  }

  /** The right run's first item is known to come first, and the left run's last item last. */
  $mergeUpward(start: number, middle: number, end: number): void {
    const items = this.$items;
    const compare = this.$compare;
    const spare = this.$setAside(start, middle);
    const last = middle - start - 1;
    let left = 0;
    let right = middle;
    let to = start;
    items[to++] = items[right++];
    merging: while (left < last && right < end) {
      let leftWins = 0;
      let rightWins = 0;
      while (leftWins + rightWins < this.$gallopAfter) {
        if (compare(items[right], spare[left]) < 0) {
          items[to++] = items[right++];
          rightWins++;
          leftWins = 0;
        } else {
          items[to++] = spare[left++];
          leftWins++;
          rightWins = 0;
        }
        if (left === last || right === end) break merging;
      }
      this.$gallopAfter++;
      do {
        this.$gallopAfter = $max(1, this.$gallopAfter - 1);
        leftWins = this.$gallop(items[right], true, spare, left, last + 1, left) - left;
        for (let i = 0; i < leftWins; i++) items[to++] = spare[left++];
        if (left >= last) break merging;
        items[to++] = items[right++];
        if (right === end) break merging;
        rightWins = this.$gallop(spare[left], false, items, right, end, right) - right;
        for (let i = 0; i < rightWins; i++) items[to++] = items[right++];
        if (right === end) break merging;
        items[to++] = spare[left++];
        if (left === last) break merging;
      } while (leftWins >= GALLOP_AFTER || rightWins >= GALLOP_AFTER);
      this.$gallopAfter++;
    }
    while (right < end) items[to++] = items[right++];
    while (left <= last) items[to++] = spare[left++];
  }

  /** The mirror image, for when the right run is the shorter. */
  $mergeDownward(start: number, middle: number, end: number): void {
    const items = this.$items;
    const compare = this.$compare;
    const spare = this.$setAside(middle, end);
    let left = middle - 1;
    let right = end - middle - 1;
    let to = end - 1;
    items[to--] = items[left--];
    merging: while (left >= start && right > 0) {
      let leftWins = 0;
      let rightWins = 0;
      while (leftWins + rightWins < this.$gallopAfter) {
        if (compare(spare[right], items[left]) < 0) {
          items[to--] = items[left--];
          leftWins++;
          rightWins = 0;
        } else {
          items[to--] = spare[right--];
          rightWins++;
          leftWins = 0;
        }
        if (left < start || right === 0) break merging;
      }
      this.$gallopAfter++;
      do {
        this.$gallopAfter = $max(1, this.$gallopAfter - 1);
        leftWins = left + 1 - this.$gallop(spare[right], true, items, start, left + 1, left);
        for (let i = 0; i < leftWins; i++) items[to--] = items[left--];
        if (left < start) break merging;
        items[to--] = spare[right--];
        if (right === 0) break merging;
        rightWins = right + 1 - this.$gallop(items[left], false, spare, 0, right + 1, right);
        for (let i = 0; i < rightWins; i++) items[to--] = spare[right--];
        if (right <= 0) break merging;
        items[to--] = items[left--];
        if (left < start) break merging;
      } while (leftWins >= GALLOP_AFTER || rightWins >= GALLOP_AFTER);
      this.$gallopAfter++;
    }
    while (left >= start) items[to--] = items[left--];
    while (right >= 0) items[to--] = spare[right--];
  }
}
