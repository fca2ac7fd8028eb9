// `setTimeout` and its kin, in the phases of Node's event loop.

import { requireCallback } from "./arguments.ts";
import { lookUp, Map, remove, store } from "./collections.ts";
import { put } from "./elements.ts";
import { $keepAlive } from "./event-loop.ts";
import { reportFailedOutput } from "./output.ts";

const LONGEST_DELAY = 2147483647;

export abstract class Timer {
  declare $callback: Callback;
  declare $values: Value[];
  $isPending = false;
  $holdsLoop = true;

  constructor(callback: Value, values: Value[]) {
    requireCallback(callback);
    this.$callback = callback;
    this.$values = values;
  }

  get $tag(): string {
    return "Timer";
  }

  $change(isPending: boolean, holdsLoop: boolean): void {
    schedule().$holders += (isPending && holdsLoop ? 1 : 0) - (this.$isPending && this.$holdsLoop ? 1 : 0);
    this.$isPending = isPending;
    this.$holdsLoop = holdsLoop;
  }
}

class Timeout extends Timer {
  declare $delay: number;
  declare $repeats: boolean;
  $isCleared = false;
  $due = 0;
  /** Tells apart those that are due at one time. */
  $rank = 0;
  /** Its index in the heap, while it is pending. */
  $place = 0;
  $id = 0;

  constructor(callback: Value, delay: Value, values: Value[], repeats: boolean) {
    super(callback, values);
    const wanted = delay * 1;
    this.$delay = wanted >= 1 && wanted <= LONGEST_DELAY ? $trunc(wanted) : 1;
    this.$repeats = repeats;
    schedule().$arm(this, $waitUntil(0));
  }

  refresh(): this {
    if (!this.$isCleared) schedule().$arm(this, $waitUntil(0));
    return this;
  }

  unref(): this {
    this.$change(this.$isPending, false);
    return this;
  }

  ref(): this {
    this.$change(this.$isPending, true);
    return this;
  }

  hasRef(): boolean {
    return this.$holdsLoop;
  }

  close(): this {
    clearTimeout(this);
    return this;
  }

  [Symbol.toPrimitive](): number {
    const all = schedule();
    if (this.$id === 0) store(all.$byId, `${(this.$id = ++all.$armed)}`, this);
    return this.$id;
  }
}

class Immediate extends Timer {
  ref(): this {
    this.$change(this.$isPending, true);
    return this;
  }

  unref(): this {
    this.$change(this.$isPending, false);
    return this;
  }

  hasRef(): boolean {
    return this.$isPending && this.$holdsLoop;
  }
}

class Schedule {
  static $only: Schedule | null = null;
  /** The pending timeouts, with the first to be due on top. */
  $heap: Timeout[] = [];
  $immediates: Immediate[] = [];
  /** How many of those are still to run before the timeouts get their turn. -1 until that is counted. */
  $immediatesLeft = -1;
  /** The timeouts that were due by then are having their turn. */
  $turnTime = -1;
  /** How many pending timers keep the program running. */
  $holders = 0;
  $armed = 0;
  $longestDelay = 0;
  $byId = new Map();
  /** Waits for input for that many milliseconds, or -1. Runs one callback, and says whether there was one. */
  $poll: ((wait: number) => boolean) | null = null;
  $hasPolled = false;

  $runNext(): boolean {
    reportFailedOutput();
    for (;;) {
      const heap = this.$heap;
      if (heap.length > 0 && heap[0].$due <= this.$turnTime) return this.$fire(heap[0]);
      this.$turnTime = -1;
      if (this.$immediatesLeft < 0 && this.$holders === 0) return false;
      if (this.$immediatesLeft < 0 && this.$poll !== null && (this.$hasPolled = !this.$hasPolled)) {
        const wait = this.$immediates.length > 0 ? 0 : heap.length > 0 ? $max(heap[0].$due - $waitUntil(0), 0) : -1;
        if (this.$poll($ceil(wait))) return true;
        this.$hasPolled = false;
      }
      if (this.$immediatesLeft < 0) this.$immediatesLeft = this.$immediates.length;
      while (this.$immediatesLeft-- > 0) {
        const immediate = $shift(this.$immediates);
        if (!immediate.$isPending) continue;
        immediate.$change(false, true);
        $apply(immediate.$callback, immediate, immediate.$values);
        return true;
      }
      if (this.$holders === 0) return false;
      if (heap.length > 0)
        this.$turnTime = $waitUntil(this.$immediates.length > 0 || this.$poll !== null ? 0 : heap[0].$due);
    }
  }

  $fire(timeout: Timeout): boolean {
    const start = $waitUntil(0);
    this.$disarm(timeout);
    $apply(timeout.$callback, timeout, timeout.$values);
    if (timeout.$repeats && !timeout.$isCleared) this.$arm(timeout, start);
    return true;
  }

  $arm(timeout: Timeout, start: number): void {
    this.$disarm(timeout);
    if (this.$heap.length === 0) this.$longestDelay = 0;
    if (timeout.$delay < this.$longestDelay) noteRace();
    this.$longestDelay = $max(this.$longestDelay, timeout.$delay);
    timeout.$due = start + timeout.$delay;
    timeout.$rank = ++this.$armed;
    timeout.$change(true, timeout.$holdsLoop);
    $push(this.$heap, timeout);
    this.$sift(timeout, this.$heap.length - 1);
  }

  $disarm(timeout: Timeout): void {
    if (!timeout.$isPending) return;
    timeout.$change(false, timeout.$holdsLoop);
    const last = $pop(this.$heap);
    if (last !== timeout) this.$sift(last, timeout.$place);
  }

  /** Puts it in the heap, which has a gap at `place`. */
  $sift(timeout: Timeout, place: number): void {
    const heap = this.$heap;
    for (;;) {
      const parent = (place - 1) >> 1;
      const left = 2 * place + 1;
      const child = left + 1 < heap.length && precedes(heap[left + 1], heap[left]) ? left + 1 : left;
      const rises = place > 0 && precedes(timeout, heap[parent]);
      if (!rises && !(child < heap.length && precedes(heap[child], timeout))) break;
      const other = rises ? parent : child;
      heap[other].$place = place;
      put(heap, place, heap[other]);
      place = other;
    }
    timeout.$place = place;
    put(heap, place, timeout);
  }
}

function precedes(a: Timeout, b: Timeout): boolean {
  return a.$due < b.$due || (a.$due === b.$due && a.$rank < b.$rank);
}

/** The order of two callbacks depends on the program's speed. Reading the clock tells the oracle so. */
function noteRace(): void {
  $clock(1);
}

export function schedule(): Schedule {
  if (Schedule.$only === null) $keepAlive((Schedule.$only = new Schedule()));
  return Schedule.$only;
}

export function setTimeout(callback: Value, delay: Value, ...values: Value[]): Timeout {
  return new Timeout(callback, delay, values, false);
}

export function setInterval(callback: Value, delay: Value, ...values: Value[]): Timeout {
  return new Timeout(callback, delay, values, true);
}

export function setImmediate(callback: Value, ...values: Value[]): Immediate {
  const immediate = new Immediate(callback, values);
  const all = schedule();
  if (all.$heap.length > 0) noteRace();
  immediate.$change(true, true);
  $push(all.$immediates, immediate);
  return immediate;
}

export function clearTimeout(timer: Value): void {
  const all = schedule();
  const timeout = typeof timer === "number" || typeof timer === "string" ? lookUp(all.$byId, `${timer}`) : timer;
  if (!(timeout instanceof Timeout)) return;
  timeout.$isCleared = true;
  all.$disarm(timeout);
  if (timeout.$id !== 0) remove(all.$byId, `${timeout.$id}`);
}

export function clearInterval(timer: Value): void {
  clearTimeout(timer);
}

export function clearImmediate(immediate: Value): void {
  if (immediate instanceof Immediate) immediate.$change(false, false);
}
