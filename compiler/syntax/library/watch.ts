// Waiting in the event loop for a file to have input.

import { schedule, Timer } from "./timers.ts";

const POLL = 7;
const HAS_INPUT = 1;

class Watch extends Timer {
  static $all: Watch[] | null = null;
  declare $file: number;

  constructor(file: number, callback: Callback) {
    super(callback, []);
    this.$file = file;
  }

  cancel(): void {
    this.$change(false, false);
  }
}

/** Calls back once. */
export function $watch(file: number, callback: Callback): Watch {
  const watch = new Watch(file, callback);
  watch.$change(true, true);
  $push((Watch.$all ??= []), watch);
  schedule().$poll = poll;
  return watch;
}

function poll(wait: number): boolean {
  const pending: Watch[] = [];
  for (let i = 0; i < Watch.$all!.length; i++) {
    if (Watch.$all![i].$isPending) $push(pending, Watch.$all![i]);
  }
  Watch.$all = pending;
  // Each `struct pollfd` is a file, and then the events that are wanted below those that are found.
  const requests = $newInt32Array(2 * pending.length);
  for (let i = 0; i < pending.length; i++) {
    requests[2 * i] = pending[i].$file;
    requests[2 * i + 1] = HAS_INPUT;
  }
  if ($systemCall(POLL, requests, pending.length, wait, 0) <= 0) return false;
  let ready = 0;
  while (ready < pending.length - 1 && requests[2 * ready + 1] === HAS_INPUT) ready++;
  pending[ready].cancel();
  $apply(pending[ready].$callback, undefined, []);
  return true;
}
