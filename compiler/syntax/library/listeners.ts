// The listeners of `process` and of its two streams, which are no `EventEmitter`s here.

import { requireCallback } from "./arguments.ts";

interface Entry {
  $owner: Value;
  $event: Value;
  $listener: Callback;
  $isOnce: boolean;
}

class Listeners {
  static $all: Entry[] | null = null;
}

export function addListener(owner: Value, event: Value, listener: Value, isOnce: boolean, isFirst: boolean): Value {
  requireCallback(listener);
  const entry = { $owner: owner, $event: event, $listener: listener, $isOnce: isOnce };
  const all = Listeners.$all ?? [];
  Listeners.$all = isFirst ? [entry, ...all] : [...all, entry];
  return owner;
}

function entriesOf(owner: Value, event: Value): Entry[] {
  const [all, found] = [Listeners.$all, [] as Entry[]];
  for (let i = 0; all !== null && i < all.length; i++) {
    if (all[i].$owner === owner && (event === undefined || all[i].$event === event)) $push(found, all[i]);
  }
  return found;
}

export function listenersOf(owner: Value, event: Value): Callback[] {
  const [entries, found] = [entriesOf(owner, event), [] as Callback[]];
  for (let i = 0; i < entries.length; i++) $push(found, entries[i].$listener);
  return found;
}

function drop(entry: Entry): void {
  const [all, kept] = [Listeners.$all!, [] as Entry[]];
  for (let i = 0; i < all.length; i++) {
    if (all[i] !== entry) $push(kept, all[i]);
  }
  Listeners.$all = kept;
}

/** Without a listener, all of them. */
export function removeListener(owner: Value, event: Value, listener?: Value): Value {
  const entries = entriesOf(owner, event);
  for (let i = entries.length - 1; i >= 0; i--) {
    if (listener === undefined || entries[i].$listener === listener) drop(entries[i]);
    if (entries[i].$listener === listener) break;
  }
  return owner;
}

export function emit(owner: Value, event: Value, values: Value[]): boolean {
  if (Listeners.$all === null) return false;
  const entries = entriesOf(owner, event);
  for (let i = 0; i < entries.length; i++) {
    if (entries[i].$isOnce) drop(entries[i]);
    $apply(entries[i].$listener, owner, values);
  }
  return entries.length > 0;
}
