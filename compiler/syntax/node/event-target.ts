// `EventTarget`, and the signals that abort.

import { coded, DOMException, requireArguments } from "./errors.ts";

interface Registration {
  type: string;
  listener: Value;
  isOnce: boolean;
}

/** What an event's target has done to it. */
const dispatches = new WeakMap<Event, { target: EventTarget; isStopped: boolean }>();

export class Event {
  #type: string;
  #isCancelable: boolean;
  #isPrevented = false;

  constructor(type: Value, options?: Value) {
    requireArguments(arguments.length, "type");
    this.#type = `${type}`;
    this.#isCancelable = !!options?.cancelable;
  }

  get type(): string {
    return this.#type;
  }

  get cancelable(): boolean {
    return this.#isCancelable;
  }

  get defaultPrevented(): boolean {
    return this.#isPrevented;
  }

  get target(): EventTarget | null {
    return dispatches.get(this)?.target ?? null;
  }

  get currentTarget(): EventTarget | null {
    return this.target;
  }

  preventDefault(): void {
    this.#isPrevented = this.#isCancelable;
  }

  stopPropagation(): void {}

  stopImmediatePropagation(): void {
    const dispatch = dispatches.get(this);
    if (dispatch !== undefined) dispatch.isStopped = true;
  }
}

export class EventTarget {
  #registrations: Registration[] = [];

  addEventListener(type: Value, listener: Value, options?: Value): void {
    requireArguments(arguments.length, "type", "listener");
    const isKnown = this.#registrations.some((it) => it.type === `${type}` && it.listener === listener);
    if (isKnown || listener === null || listener === undefined || options?.signal?.aborted) return;
    this.#registrations = [...this.#registrations, { type: `${type}`, listener, isOnce: !!options?.once }];
    options?.signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }

  removeEventListener(type: Value, listener: Value): void {
    requireArguments(arguments.length, "type", "listener");
    this.#registrations = this.#registrations.filter((it) => it.type !== `${type}` || it.listener !== listener);
  }

  dispatchEvent(event: Event): boolean {
    requireArguments(arguments.length, "event");
    const dispatch = { target: this, isStopped: false };
    dispatches.set(event, dispatch);
    for (const each of this.#registrations) {
      if (each.type !== event.type || dispatch.isStopped || !this.#registrations.includes(each)) continue;
      if (each.isOnce) this.removeEventListener(each.type, each.listener);
      try {
        if (typeof each.listener === "function") each.listener.call(this, event);
        else each.listener.handleEvent(event);
      } catch (error) {
        process.nextTick(() => {
          throw error;
        });
      }
    }
    return !event.defaultPrevented;
  }
}

const PERMIT = {};

export class AbortSignal extends EventTarget {
  #isAborted = false;
  #reason: Value = undefined;
  #handler: Value = null;
  #callHandler = (event: Event): Value => this.#handler?.call(this, event);

  constructor(permit: Value, connect: (abort: Callback) => void) {
    super();
    if (permit !== PERMIT) throw coded(new TypeError("Illegal constructor"), "ERR_ILLEGAL_CONSTRUCTOR");
    connect((reason = new DOMException("This operation was aborted", "AbortError")) => {
      if (this.#isAborted) return;
      [this.#isAborted, this.#reason] = [true, reason];
      this.dispatchEvent(new Event("abort"));
    });
  }

  static abort(reason?: Value): AbortSignal {
    return new AbortSignal(PERMIT, (abort) => abort(reason));
  }

  static timeout(delay: number): AbortSignal {
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    return new AbortSignal(PERMIT, (abort) => setTimeout(() => abort(reason), delay).unref());
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    return new AbortSignal(PERMIT, (abort) => {
      for (const signal of signals) {
        if (signal.aborted) return abort(signal.reason);
        signal.addEventListener("abort", () => abort(signal.reason));
      }
    });
  }

  get aborted(): boolean {
    return this.#isAborted;
  }

  get reason(): Value {
    return this.#reason;
  }

  get onabort(): Value {
    return this.#handler;
  }
  set onabort(handler: Value) {
    this.#handler = handler;
    this.addEventListener("abort", this.#callHandler);
  }

  throwIfAborted(): void {
    if (this.#isAborted) throw this.#reason;
  }
}

export class AbortController {
  #abort!: Callback;
  #signal = new AbortSignal(PERMIT, (abort) => (this.#abort = abort));

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason?: Value): void {
    this.#abort(reason);
  }
}
