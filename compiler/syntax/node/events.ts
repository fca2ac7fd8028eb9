// `node:events`. `EventEmitter` is a plain function, since old code calls it on an object of its own.

import { AbortError, coded, outOfRange, requireFunction } from "./errors.ts";

const captures = Symbol("kCapture");
const shapeMode = Symbol("shapeMode");

function eventsOf(emitter: Value): Value {
  if (emitter._events === undefined) [emitter._events, emitter._eventsCount] = [Object.create(null), 0];
  return emitter._events;
}

/** As under Node, one listener stands alone, and only more are an array. */
function rawListeners(emitter: Value, event: Value): Value[] {
  const found = emitter._events?.[event];
  return found === undefined ? [] : typeof found === "function" ? [found] : found.slice();
}

function store(emitter: Value, event: Value, listeners: Value[]): void {
  const events = eventsOf(emitter);
  emitter._eventsCount += +(listeners.length > 0) - +(events[event] !== undefined);
  if (listeners.length === 0) delete events[event];
  else events[event] = listeners.length === 1 ? listeners[0] : listeners;
}

function add(emitter: Value, event: Value, listener: Value, isFirst: boolean): Value {
  requireFunction("listener", listener);
  if (eventsOf(emitter).newListener !== undefined) emitter.emit("newListener", event, listener.listener ?? listener);
  const listeners = rawListeners(emitter, event);
  store(emitter, event, isFirst ? [listener, ...listeners] : [...listeners, listener]);
  return emitter;
}

function onlyOnce(emitter: Value, event: Value, listener: Callback): Callback {
  requireFunction("listener", listener);
  let hasRun = false;
  const wrapper = (...values: Value[]): Value => {
    if (hasRun) return undefined;
    hasRun = true;
    emitter.removeListener(event, wrapper);
    return listener.apply(emitter, values);
  };
  wrapper.listener = listener;
  return wrapper;
}

const methods: Record<string, Callback> & ThisType<Value> = {
  setMaxListeners(count: Value): Value {
    if (!(count >= 0)) throw outOfRange("setMaxListeners", ">= 0", count);
    this._maxListeners = count;
    return this;
  },
  getMaxListeners(): number {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },

  emit(event: Value, ...values: Value[]): boolean {
    const found = this._events?.[event];
    if (found === undefined && event === "error") {
      if (values[0] instanceof Error) throw values[0];
      const shown = typeof values[0] === "string" ? `'${values[0]}'` : String(values[0]);
      throw Object.assign(coded(new Error(`Unhandled error. (${shown})`), "ERR_UNHANDLED_ERROR"), {
        context: values[0],
      });
    }
    if (typeof found === "function") found.apply(this, values);
    else if (found !== undefined) for (const listener of found) listener.apply(this, values);
    return found !== undefined;
  },

  addListener(event: Value, listener: Value): Value {
    return add(this, event, listener, false);
  },
  prependListener(event: Value, listener: Value): Value {
    return add(this, event, listener, true);
  },
  once(event: Value, listener: Value): Value {
    return this.on(event, onlyOnce(this, event, listener));
  },
  prependOnceListener(event: Value, listener: Value): Value {
    return this.prependListener(event, onlyOnce(this, event, listener));
  },

  removeListener(event: Value, listener: Value): Value {
    requireFunction("listener", listener);
    const listeners = rawListeners(this, event);
    const index = listeners.findLastIndex((each) => each === listener || each.listener === listener);
    if (index < 0) return this;
    store(this, event, listeners.toSpliced(index, 1));
    if (this._events.removeListener !== undefined) this.emit("removeListener", event, listener.listener ?? listener);
    return this;
  },
  removeAllListeners(...events: Value[]): Value {
    const others = this.eventNames().filter((event: Value) => event !== "removeListener");
    for (const event of events.length > 0 ? [events[0]] : [...others, "removeListener"]) {
      for (const listener of rawListeners(this, event).reverse()) this.removeListener(event, listener);
    }
    return this;
  },

  listeners(event: Value): Value[] {
    return rawListeners(this, event).map((each) => each.listener ?? each);
  },
  rawListeners(event: Value): Value[] {
    return rawListeners(this, event);
  },
  listenerCount(event: Value, listener?: Value): number {
    const counts = (each: Value): boolean => listener === undefined || each === listener || each.listener === listener;
    return rawListeners(this, event).filter(counts).length;
  },
  eventNames(): Value[] {
    const events = this._events ?? {};
    return [...Object.keys(events), ...$symbolsOf(events)];
  },
};

export function once(emitter: Value, event: Value, options?: Value): Promise<Value[]> {
  const [on, off] = "on" in emitter ? ["on", "removeListener"] : ["addEventListener", "removeEventListener"];
  return new Promise((resolve, reject) => {
    const settling =
      (settle: Callback): Callback =>
      (...values) => {
        emitter[off](event, arrive);
        emitter[off]("error", fail);
        options?.signal?.removeEventListener("abort", abort);
        settle(values);
      };
    const arrive = settling(resolve);
    const fail = settling(([error]) => reject(error));
    const abort = settling(() => reject(new AbortError(options.signal.reason)));
    if (options?.signal?.aborted) return abort();
    emitter[on](event, arrive);
    if (event !== "error" && on === "on") emitter.on("error", fail);
    options?.signal?.addEventListener("abort", abort);
  });
}

export function on(emitter: Value, event: Value, options?: Value): AsyncIterableIterator<Value[]> {
  const [arrived, waiting]: Value[][] = [[], []];
  let ending: { error?: Value } | undefined;
  const deliver = (): void => {
    while (waiting.length > 0 && (arrived.length > 0 || ending !== undefined)) {
      const { resolve, reject } = waiting.shift();
      if (arrived.length > 0) resolve({ value: arrived.shift(), done: false });
      else if (!("error" in ending!)) resolve({ value: undefined, done: true });
      else {
        reject(ending.error);
        ending = {};
      }
    }
  };
  const end = (how: { error?: Value }): void => {
    ending ??= how;
    for (const [name, listener] of listeners) emitter.removeListener(name, listener);
    deliver();
  };
  const listeners: [Value, Callback][] = [
    [
      event,
      (...values) => {
        arrived.push(options?.first ? values[0] : values);
        deliver();
      },
    ],
    ["error", (error) => end({ error })],
    ...(options?.close ?? []).map((name: Value) => [name, () => end({})]),
  ];
  for (const [name, listener] of listeners) emitter.on(name, listener);
  options?.signal?.addEventListener("abort", () => end({ error: new AbortError(options.signal.reason) }));
  return {
    next: () =>
      new Promise((resolve, reject) => {
        waiting.push({ resolve, reject });
        deliver();
      }),
    return: () => Promise.resolve({ value: end({}), done: true }),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

function defineEventEmitter(): Value {
  function EventEmitter(this: Value, options?: Value): void {
    if (options?.captureRejections) $stop("the option `captureRejections`");
    if (!Object.hasOwn(this, "_events")) [this._events, this._eventsCount] = [Object.create(null), 0];
    this._maxListeners ||= undefined;
    this[shapeMode] = false;
    this[captures] = false;
  }
  Object.assign(EventEmitter.prototype, methods, { on: methods.addListener, off: methods.removeListener });
  return Object.assign(EventEmitter, {
    EventEmitter,
    defaultMaxListeners: 10,
    once,
    on,
    getEventListeners: (emitter: Value, event: Value) => emitter.listeners(event),
    listenerCount: (emitter: Value, event: Value) => emitter.listenerCount(event),
    setMaxListeners: (count: number, ...emitters: Value[]) => emitters.forEach((it) => it.setMaxListeners?.(count)),
  });
}

export const EventEmitter: Value = defineEventEmitter();
export default EventEmitter;
