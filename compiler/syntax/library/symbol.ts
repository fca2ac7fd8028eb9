// `Symbol` and the methods of symbols.

import { throwTypeError } from "./arguments.ts";
import { unwrapped } from "./wrapper.ts";

export class Symbol {
  static asyncIterator = $symbols.asyncIterator;
  static hasInstance = $symbols.hasInstance;
  static isConcatSpreadable = $symbols.isConcatSpreadable;
  static iterator = $symbols.iterator;
  static match = $symbols.match;
  static matchAll = $symbols.matchAll;
  static replace = $symbols.replace;
  static search = $symbols.search;
  static species = $symbols.species;
  static split = $symbols.split;
  static toPrimitive = $symbols.toPrimitive;
  static toStringTag = $symbols.toStringTag;
  static unscopables = $symbols.unscopables;

  $$$toStringTag = "Symbol";

  constructor() {
    throwTypeError("Symbol is not a constructor");
  }

  static $call(description: Value): symbol {
    return $newSymbol(description === undefined ? undefined : `${description}`);
  }

  // No operator looks for these two, since there is no `using`.

  static get dispose(): symbol {
    return (Registry.$dispose ??= $newSymbol("Symbol.dispose"));
  }

  static get asyncDispose(): symbol {
    return (Registry.$asyncDispose ??= $newSymbol("Symbol.asyncDispose"));
  }

  static for(key: Value): symbol {
    return Registry.$find(`${key}`, true);
  }

  static keyFor(symbol: Value): string | undefined {
    if (typeof symbol !== "symbol") throwTypeError("the argument is not a symbol");
    return isRegistered(symbol) ? $description(symbol) : undefined;
  }

  get description(): string | undefined {
    return $description(symbolOf(this));
  }

  toString(): string {
    return symbolText(symbolOf(this));
  }

  valueOf(): symbol {
    return symbolOf(this);
  }

  [$symbols.toPrimitive](): symbol {
    return symbolOf(this);
  }
}

/** The symbols of `Symbol.for`, which all threads share. */
class Registry {
  static $symbols: Value = null;
  static $dispose: Value = null;
  static $asyncDispose: Value = null;

  static $find(key: string, adds: boolean): symbol {
    $lock(Registry);
    const symbols = (Registry.$symbols ??= $newBareObject());
    const symbol = adds ? (symbols[key] ??= $newSymbol(key)) : symbols[key];
    $unlock(Registry);
    return symbol;
  }
}

export function isRegistered(symbol: symbol): boolean {
  const description = $description(symbol);
  return description !== undefined && Registry.$find(description, false) === symbol;
}

export function symbolText(symbol: symbol): string {
  return `Symbol(${$description(symbol) ?? ""})`;
}

function symbolOf(receiver: Value): symbol {
  return typeof receiver === "symbol" ? receiver : unwrapped(receiver, "symbol");
}
