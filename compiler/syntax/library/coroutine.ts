// The body of a generator or an async function. ../src/coroutine.rs says what it does, and has the same numbers.

export interface Body {
  (resumption: number, sent: Value): Value;
  $pause: number;
  $value: Value;
}

export const NEXT = 0;
export const THROW = 1;
export const RETURN = 2;

// The rarer pauses come later, so that the range which inference finds for a simple generator leaves them out.
export const UNSTARTED = 0;
export const YIELDING = 1;
export const FINISHED = 2;
export const RUNNING = 3;
export const DELEGATING = 4;
/** A `yield*` has its iterator, in `$value`. */
export const FORWARDING = 5;
export const AWAITING = 6;
export const STEPPING = 7;
export const CLOSING = 8;
export const ABANDONING = 9;

/** Runs it to its next pause. Gives its result if it has finished. */
export function run(body: Body, resumption: number, sent: Value): Value {
  body.$pause = RUNNING;
  try {
    return body(resumption, sent);
  } finally {
    if (body.$pause === RUNNING) body.$pause = FINISHED;
  }
}
