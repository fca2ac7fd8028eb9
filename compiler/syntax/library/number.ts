// `Number`, the methods of numbers, and the global tests on them.

import { MAX_SAFE_INTEGER, toInteger } from "./arguments.ts";
import { numberFrom } from "./bigint.ts";
import { RangeError } from "./error.ts";
import { grouped, localized, requireEnglish } from "./locale.ts";
import { formatPrecision, formatRadix, formatShortestExponential } from "./number-formatting.ts";
import { unwrapped, wrapped } from "./wrapper.ts";

export class Number {
  static EPSILON = 2.220446049250313e-16;
  static MAX_SAFE_INTEGER = 9007199254740991;
  static MIN_SAFE_INTEGER = -9007199254740991;
  static MAX_VALUE = 1.7976931348623157e308;
  static MIN_VALUE = 5e-324;
  static NaN = NaN;
  static POSITIVE_INFINITY = Infinity;
  static NEGATIVE_INFINITY = -Infinity;

  constructor(...values: Value[]) {
    if (!$reflects()) $unsupported("new Number, under another name");
    else return wrapped(values.length === 0 ? 0 : converted(values[0]), $prototypeOf(this));
  }

  static $call(...values: Value[]): number {
    return values.length === 0 ? 0 : converted(values[0]);
  }
  static $call$1(value: Value): number {
    return $hasBigInts() ? converted(value) : +value;
  }

  static isFinite(value: Value): boolean {
    return typeof value === "number" && $abs(value) < Infinity;
  }

  static isInteger(value: Value): boolean {
    return typeof value === "number" && $abs(value) < Infinity && $trunc(value) === value;
  }

  static isSafeInteger(value: Value): boolean {
    return typeof value === "number" && $abs(value) <= MAX_SAFE_INTEGER && $trunc(value) === value;
  }

  static isNaN(value: Value): boolean {
    return value !== value;
  }

  toFixed(fractionDigits: Value): string {
    const number = numberOf(this);
    const digits = toInteger(fractionDigits);
    requireBetween(digits, 0, 100);
    return $abs(number) < 1e21 ? $toFixed(number, digits) : `${number}`;
  }

  toExponential(fractionDigits: Value): string {
    const number = numberOf(this);
    const digits = toInteger(fractionDigits);
    if (!isFinite(number)) return `${number}`;
    requireBetween(digits, 0, 100);
    return fractionDigits === undefined ? formatShortestExponential(number) : $toExponential(number, digits);
  }

  toPrecision(precision: Value): string {
    const number = numberOf(this);
    const digits = toInteger(precision);
    if (precision === undefined || !isFinite(number)) return `${number}`;
    requireBetween(digits, 1, 100);
    return formatPrecision(number, digits);
  }

  toString(radix: Value): string {
    const number = numberOf(this);
    if (radix === undefined) return `${number}`;
    const base = toInteger(radix);
    requireBetween(base, 2, 36);
    return base === 10 || !isFinite(number) ? `${number}` : formatRadix(number, base);
  }

  toLocaleString(locale: Value, options: Value): string {
    const number = numberOf(this);
    if (options !== undefined) return localized("number", number, locale, options);
    requireEnglish(locale, options);
    return grouped(number);
  }

  valueOf(): number {
    return numberOf(this);
  }
}

export function isFinite(value: Value): boolean {
  return $abs(+value) < Infinity;
}

export function isNaN(value: Value): boolean {
  const number = +value;
  return number !== number;
}

function converted(value: Value): number {
  return $hasBigInts() && typeof value !== "string" ? numberFrom(value) : +value;
}

function numberOf(receiver: Value): number {
  return typeof receiver === "number" ? receiver : unwrapped(receiver, "number");
}

function requireBetween(value: number, low: number, high: number): void {
  if (value < low || value > high) throw new RangeError(`the argument must be between ${low} and ${high}`);
}
