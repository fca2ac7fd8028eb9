// `node:diagnostics_channel`. Node's own channels are silent here.

type Subscriber = (message: unknown, name: string | symbol) => void;

const channels = new Map<string | symbol, Channel>();

export class Channel {
  name: string | symbol;
  #subscribers: Subscriber[] = [];

  constructor(name: string | symbol) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers(): boolean {
    return this.#subscribers.length > 0;
  }

  subscribe(subscriber: Subscriber): void {
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber: Subscriber): boolean {
    const index = this.#subscribers.indexOf(subscriber);
    this.#subscribers = this.#subscribers.filter((_, each) => each !== index);
    return index >= 0;
  }

  publish(message: unknown): void {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        process.nextTick(() => {
          throw error;
        });
      }
    }
  }
}

export function channel(name: string | symbol): Channel {
  return channels.get(name) ?? new Channel(name);
}

export function hasSubscribers(name: string | symbol): boolean {
  return channel(name).hasSubscribers;
}

export function subscribe(name: string | symbol, subscriber: Subscriber): void {
  channel(name).subscribe(subscriber);
}

export function unsubscribe(name: string | symbol, subscriber: Subscriber): boolean {
  return channel(name).unsubscribe(subscriber);
}

/** It runs what it is asked to trace, for as long as nobody listens. */
export function tracingChannel(name: string): object {
  const events = ["start", "end", "asyncStart", "asyncEnd", "error"];
  const parts = Object.fromEntries(events.map((event) => [event, channel(`tracing:${name}:${event}`)]));
  const isHeard = (): boolean => Object.values(parts).some((part) => part.hasSubscribers);
  const stop = $standIn("listening to a `tracingChannel`");
  const trace = (run: (...values: unknown[]) => unknown, _context: unknown, self: unknown, ...values: unknown[]) =>
    isHeard() ? stop() : run.apply(self, values);
  return {
    ...parts,
    get hasSubscribers() {
      return isHeard();
    },
    subscribe: stop,
    traceSync: trace,
    tracePromise: trace,
  };
}
