// The top level of a program that has jobs. Nothing lies beneath it, so where it waits it runs the event loop itself.

import { Waiter } from "./async.ts";
import { THROW } from "./coroutine.ts";
import { $enqueue, enqueueFirst, isInJob, Job, runNext } from "./event-loop.ts";
import { exit, exitStatus } from "./process-events.ts";

/** Node's status for a top level that waits for what can never come. */
const UNSETTLED = 13;

/** How many promises of Node's loader an exception passes before it ends the program. */
const LOADER_PROMISES = 4;

class TopLevel extends Waiter {
  $resumption = -1;
  $sent: Value = undefined;

  $goOn(resumption: number, sent: Value): void {
    this.$resumption = resumption;
    this.$sent = sent;
  }
}

export function $suspendTopLevel(pause: number, operand: Value): Value {
  const top = new TopLevel();
  top.$wait(pause, operand);
  try {
    while (top.$resumption < 0) {
      if (!runNext()) exitUnsettled();
    }
  } catch (error) {
    // What a job throws must pass the program's own `catch` and `finally`.
    $print(2, "Uncaught", error);
    $exit(1);
  }
  if (top.$resumption === THROW) throw top.$sent;
  return top.$sent;
}

function exitUnsettled(): never {
  $write(2, "Warning: Detected unsettled top-level await\n");
  return exit(exitStatus() ?? UNSETTLED);
}

class Failure extends Job {
  declare $turnsLeft: number;

  constructor(error: Value, turns: number) {
    super();
    this.$settlement = error;
    this.$turnsLeft = turns;
  }

  $run(): void {
    if (--this.$turnsLeft === 0) throw this.$settlement;
    $enqueue(this);
  }
}

export function $fail(error: Value): void {
  if (isInJob()) $enqueue(new Failure(error, LOADER_PROMISES));
  else enqueueFirst(new Failure(error, 1));
}

/** A module with `await` has a promise of its own besides. */
export function $failAfterAwait(error: Value): void {
  $enqueue(new Failure(error, LOADER_PROMISES + 1));
}
