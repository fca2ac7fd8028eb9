// The queue of jobs, and the loop that runs them after the top level.

import { requireFunction } from "./arguments.ts";
import type { Promise } from "./promise.ts";

/** It waits in one list at a time: the queue, or that of a pending promise. */
export abstract class Job {
  $nextJob: Job | null = null;
  /** How the promise that it waited for has ended. */
  $isRejected = false;
  $settlement: Value = undefined;

  abstract $run(): void;
}

/** Something that has callbacks to run once there are no jobs. */
export interface Source {
  /** Runs one, after waiting for it if need be. Says whether there was one. */
  $runNext(): boolean;
}

class Loop {
  static $first: Job | null = null;
  static $last: Job | null = null;
  /** The promises that nothing waited for when they were rejected. */
  static $rejected: Promise[] | null = null;
  static $source: Source | null = null;
}

export function $enqueue(job: Job): void {
  job.$nextJob = null;
  if (Loop.$last === null) Loop.$first = job;
  else Loop.$last.$nextJob = job;
  Loop.$last = job;
}

export function $keepAlive(source: Source): void {
  Loop.$source = source;
}

export function noteRejection(promise: Promise): void {
  $push((Loop.$rejected ??= []), promise);
}

export function $runEventLoop(): void {
  while (runNext());
}

/** Runs one job, or else one callback. Says whether there was any. */
export function runNext(): boolean {
  const job = Loop.$first;
  if (job === null) {
    if (Loop.$rejected !== null) throwUnhandled(Loop.$rejected);
    return Loop.$source !== null && Loop.$source.$runNext();
  }
  Loop.$first = job.$nextJob;
  if (job.$nextJob === null) Loop.$last = null;
  job.$run();
  return true;
}

function throwUnhandled(promises: Promise[]): void {
  Loop.$rejected = null;
  for (let i = 0; i < promises.length; i++) {
    if (!promises[i].$isHandled) throw promises[i].$result;
  }
}

class Microtask extends Job {
  declare $callback: Callback;

  constructor(callback: Callback) {
    super();
    this.$callback = callback;
  }

  $run(): void {
    $apply(this.$callback, undefined, []);
  }
}

export function queueMicrotask(callback: Value): void {
  requireFunction(callback);
  $enqueue(new Microtask(callback));
}
