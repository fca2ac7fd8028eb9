// Node's errors, which a program tells apart by their `code`.

export function coded(error: Value, code: string): Value {
  error.code = code;
  return error;
}

function received(value: Value): string {
  if (value === undefined || value === null) return `${value}`;
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return "an instance of Object";
  return `type ${typeof value} (${typeof value === "string" ? `'${value}'` : String(value)})`;
}

export function wrongType(name: string, expected: string, value: Value): Value {
  const what = name.includes(".") ? "property" : "argument";
  const message = `The "${name}" ${what} must be ${expected}. Received ${received(value)}`;
  return coded(new TypeError(message), "ERR_INVALID_ARG_TYPE");
}

export function wrongValue(name: string, value: Value, reason = "is invalid"): Value {
  const shown = typeof value === "string" ? `'${value}'` : String(value);
  return coded(new TypeError(`The argument '${name}' ${reason}. Received ${shown}`), "ERR_INVALID_ARG_VALUE");
}

export function outOfRange(name: string, range: string, value: Value): Value {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${value}`;
  return coded(new RangeError(message), "ERR_OUT_OF_RANGE");
}

/** What comes from the web's standards tells a missing argument from `undefined`. */
export function requireArguments(count: number, ...names: string[]): void {
  if (count >= names.length) return;
  const missing = `"${names.join('" and "')}" argument${names.length > 1 ? "s" : ""}`;
  throw coded(new TypeError(`The ${missing} must be specified`), "ERR_MISSING_ARGS");
}

export function requireString(name: string, value: Value): string {
  if (typeof value !== "string") throw wrongType(name, "of type string", value);
  return value;
}

export function requireFunction(name: string, value: Value): Callback {
  if (typeof value !== "function") throw wrongType(name, "of type function", value);
  return value;
}

export function requireInteger(name: string, value: Value, least: number, most: number): number {
  if (typeof value !== "number") throw wrongType(name, "of type number", value);
  if (!Number.isInteger(value)) throw outOfRange(name, "an integer", value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} && <= ${most}`, value);
  return value;
}

export class AbortError extends Error {
  constructor(cause: Value) {
    super("The operation was aborted", { cause });
    coded(this, "ABORT_ERR").name = "AbortError";
  }
}

const LEGACY_CODES: Record<string, number> = {
  InvalidCharacterError: 5,
  NotFoundError: 8,
  NotSupportedError: 9,
  InvalidStateError: 11,
  SyntaxError: 12,
  AbortError: 20,
  TimeoutError: 23,
  DataCloneError: 25,
};

export class DOMException extends Error {
  #name: string;
  #message: string;

  constructor(message: Value = "", options: Value = "Error") {
    super(undefined, typeof options === "object" ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${typeof options === "object" ? (options?.name ?? "Error") : options}`;
  }

  get name(): string {
    return this.#name;
  }

  get message(): string {
    return this.#message;
  }

  get code(): number {
    return Object.hasOwn(LEGACY_CODES, this.#name) ? LEGACY_CODES[this.#name] : 0;
  }
}
