// The queue of jobs, and the loop that runs them after the top level.

import { requireCallback } from "./arguments.ts";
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
  /** Those of `process.nextTick`. They go before the jobs, unless it is a job that has queued them. */
  static $ticks: Job[] | null = null;
  static $ticksGoFirst = false;
  static $listener: Listener | null = null;
}

/** What `process` wants to know. */
export interface Listener {
  /** Throws it again if the program does not handle it. */
  $uncaught(error: Value): void;
  $unhandled(reason: Value, promise: Promise): void;
}

export function listen(listener: Listener): void {
  Loop.$listener = listener;
}

export function enqueueTick(job: Job): void {
  $push((Loop.$ticks ??= []), job);
  // That makes the program end in the event loop.
  $keepAlive(Loop.$source);
}

/** An ES module runs in a job, and a CommonJS one does not. */
export function leaveJobs(): void {
  Loop.$ticksGoFirst = true;
}

export function enqueueFirst(job: Job): void {
  job.$nextJob = Loop.$first;
  Loop.$first = job;
  Loop.$last ??= job;
  Loop.$ticksGoFirst = false;
}

export function isInJob(): boolean {
  return !Loop.$ticksGoFirst;
}

export function $enqueue(job: Job): void {
  job.$nextJob = null;
  if (Loop.$last === null) Loop.$first = job;
  else Loop.$last.$nextJob = job;
  Loop.$last = job;
}

export function $keepAlive(source: Source | null): void {
  Loop.$source = source;
}

export function noteRejection(promise: Promise): void {
  $push((Loop.$rejected ??= []), promise);
}

/** Says whether there was anything to run. */
export function $runEventLoop(): boolean {
  let hasRun = false;
  while (runNext()) hasRun = true;
  return hasRun;
}

/** Runs one job, or else one callback. Says whether there was any. */
export function runNext(): boolean {
  if (Loop.$listener === null) return runUnguarded();
  try {
    return runUnguarded();
  } catch (error) {
    Loop.$listener.$uncaught(error);
    return true;
  }
}

function runUnguarded(): boolean {
  const job = Loop.$first;
  if (Loop.$ticks !== null && Loop.$ticks.length > 0 && (Loop.$ticksGoFirst || job === null)) {
    Loop.$ticksGoFirst = true;
    $shift(Loop.$ticks).$run();
    return true;
  }
  Loop.$ticksGoFirst = job === null;
  if (job === null) {
    if (Loop.$rejected !== null) return reportUnhandled(Loop.$rejected);
    return Loop.$source !== null && Loop.$source.$runNext();
  }
  Loop.$first = job.$nextJob;
  if (job.$nextJob === null) Loop.$last = null;
  job.$run();
  return true;
}

function reportUnhandled(promises: Promise[]): boolean {
  Loop.$rejected = null;
  for (let i = 0; i < promises.length; i++) {
    if (promises[i].$isHandled) continue;
    if (Loop.$listener === null) throw promises[i].$result;
    Loop.$listener.$unhandled(promises[i].$result, promises[i]);
  }
  return true;
}

export class Microtask extends Job {
  declare $callback: Callback;
  declare $values: Value[];

  constructor(callback: Callback, values: Value[]) {
    super();
    requireCallback(callback);
    this.$callback = callback;
    this.$values = values;
  }

  $run(): void {
    $apply(this.$callback, undefined, this.$values);
  }
}

export function queueMicrotask(callback: Value): void {
  $enqueue(new Microtask(callback, []));
}
