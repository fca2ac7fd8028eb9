// `Date`.

import { requireObject, throwTypeError } from "./arguments.ts";
import {
  clipped,
  DATE,
  fieldsOf,
  fromLocal,
  HOURS,
  MILLISECONDS,
  MINUTE,
  MINUTES,
  MONTH,
  offsetAt,
  SECONDS,
  timeOf,
  weekdayOf,
  YEAR,
} from "./calendar.ts";
import { parseDate } from "./date-parsing.ts";
import { dateText, isoText, localeDateText, localeTimeText, timeText, utcText } from "./date-text.ts";
import { RangeError } from "./error.ts";
import { localized, requireEnglish } from "./locale.ts";
import { $toPrimitive, byMethods } from "./primitive.ts";
import { toObject } from "./wrapper.ts";

const LOCAL = true;
const UTC = false;

export class Date {
  declare $time: number;

  constructor(...values: Value[]) {
    // Without symbols, a conversion would not find its `Symbol.toPrimitive`.
    if (!$hasSymbols()) $unsupported("a Date that the program's text does not show");
    this.$time =
      values.length === 0
        ? now()
        : clipped(values.length === 1 ? timeFrom(values[0]) : fromLocal(timeOfArguments(values)));
  }

  static $call(): string {
    return fullText(now());
  }

  static now(): number {
    return now();
  }

  static parse(text: Value): number {
    return parseDate(`${text}`);
  }

  static UTC(...values: Value[]): number {
    return clipped(timeOfArguments(values));
  }

  getTime(): number {
    return valueOf(this);
  }

  valueOf(): number {
    return valueOf(this);
  }

  setTime(time: Value): number {
    valueOf(this);
    return (this.$time = clipped(+time));
  }

  getTimezoneOffset(): number {
    return $trunc((valueOf(this) - localOf(this)) / MINUTE) + 0;
  }

  // The fields in local time.

  getFullYear(): number {
    return fieldOf(localOf(this), YEAR);
  }

  getMonth(): number {
    return fieldOf(localOf(this), MONTH);
  }

  getDate(): number {
    return fieldOf(localOf(this), DATE);
  }

  getHours(): number {
    return fieldOf(localOf(this), HOURS);
  }

  getMinutes(): number {
    return fieldOf(localOf(this), MINUTES);
  }

  getSeconds(): number {
    return fieldOf(localOf(this), SECONDS);
  }

  getMilliseconds(): number {
    return fieldOf(localOf(this), MILLISECONDS);
  }

  getDay(): number {
    return weekdayOf(localOf(this));
  }

  setFullYear(...values: Value[]): number {
    return change(this, YEAR, values, LOCAL);
  }

  setMonth(...values: Value[]): number {
    return change(this, MONTH, values, LOCAL);
  }

  setDate(...values: Value[]): number {
    return change(this, DATE, values, LOCAL);
  }

  setHours(...values: Value[]): number {
    return change(this, HOURS, values, LOCAL);
  }

  setMinutes(...values: Value[]): number {
    return change(this, MINUTES, values, LOCAL);
  }

  setSeconds(...values: Value[]): number {
    return change(this, SECONDS, values, LOCAL);
  }

  setMilliseconds(...values: Value[]): number {
    return change(this, MILLISECONDS, values, LOCAL);
  }

  // The fields in UTC.

  getUTCFullYear(): number {
    return fieldOf(valueOf(this), YEAR);
  }

  getUTCMonth(): number {
    return fieldOf(valueOf(this), MONTH);
  }

  getUTCDate(): number {
    return fieldOf(valueOf(this), DATE);
  }

  getUTCHours(): number {
    return fieldOf(valueOf(this), HOURS);
  }

  getUTCMinutes(): number {
    return fieldOf(valueOf(this), MINUTES);
  }

  getUTCSeconds(): number {
    return fieldOf(valueOf(this), SECONDS);
  }

  getUTCMilliseconds(): number {
    return fieldOf(valueOf(this), MILLISECONDS);
  }

  getUTCDay(): number {
    return weekdayOf(valueOf(this));
  }

  setUTCFullYear(...values: Value[]): number {
    return change(this, YEAR, values, UTC);
  }

  setUTCMonth(...values: Value[]): number {
    return change(this, MONTH, values, UTC);
  }

  setUTCDate(...values: Value[]): number {
    return change(this, DATE, values, UTC);
  }

  setUTCHours(...values: Value[]): number {
    return change(this, HOURS, values, UTC);
  }

  setUTCMinutes(...values: Value[]): number {
    return change(this, MINUTES, values, UTC);
  }

  setUTCSeconds(...values: Value[]): number {
    return change(this, SECONDS, values, UTC);
  }

  setUTCMilliseconds(...values: Value[]): number {
    return change(this, MILLISECONDS, values, UTC);
  }

  getYear(): number {
    return fieldOf(localOf(this), YEAR) - 1900;
  }

  setYear(year: Value): number {
    valueOf(this);
    return change(this, YEAR, [fullYear(+year)], LOCAL);
  }

  $clone(): Date {
    return new Date(this);
  }

  // Text.

  toString(): string {
    return described(this, fullText);
  }

  toDateString(): string {
    return described(this, dateText);
  }

  toTimeString(): string {
    return described(this, timeText);
  }

  toUTCString(): string {
    return described(this, utcText);
  }

  toISOString(): string {
    const time = valueOf(this);
    if (time !== time) throw new RangeError("Invalid time value");
    return isoText(time);
  }

  toJSON(this: Value): Value {
    const object = toObject(this);
    const time = $toPrimitive(object, "number");
    return typeof time === "number" && time - time !== 0 ? null : object.toISOString();
  }

  toLocaleString(locale: Value, options: Value): string {
    if (options !== undefined) return localized("both", valueOf(this), locale, options);
    requireEnglish(locale, options);
    return described(this, (time) => `${localeDateText(time)}, ${localeTimeText(time)}`);
  }

  toLocaleDateString(locale: Value, options: Value): string {
    if (options !== undefined) return localized("date", valueOf(this), locale, options);
    requireEnglish(locale, options);
    return described(this, localeDateText);
  }

  toLocaleTimeString(locale: Value, options: Value): string {
    if (options !== undefined) return localized("time", valueOf(this), locale, options);
    requireEnglish(locale, options);
    return described(this, localeTimeText);
  }

  [Symbol.toPrimitive](hint: Value): Value {
    requireObject(this);
    if (hint !== "number" && hint !== "string" && hint !== "default") throwTypeError("the hint is not valid");
    return byMethods(this, hint !== "number");
  }
}

function now(): number {
  return $floor($clock(0));
}

function valueOf(receiver: Value): number {
  return receiver instanceof Date ? receiver.$time : throwTypeError("the receiver is not a Date");
}

function localOf(receiver: Value): number {
  const time = valueOf(receiver);
  return time === time ? time + offsetAt(time) : NaN;
}

function fieldOf(time: number, field: number): number {
  return time === time ? fieldsOf(time)[field] : NaN;
}

/** Sets a field and those after it, up to the end of the day's fields or of the clock's. */
function change(date: Date, first: number, values: Value[], isLocal: boolean): number {
  const old = isLocal ? localOf(date) : valueOf(date);
  const fields = fieldsOf(old === old ? old : 0);
  const count = $min(values.length, (first <= DATE ? DATE : MILLISECONDS) - first + 1);
  fields[first] = NaN;
  for (let i = 0; i < count; i++) fields[first + i] = +values[i];
  if (old !== old && first !== YEAR) return NaN;
  return (date.$time = clipped(isLocal ? fromLocal(timeOf(fields)) : timeOf(fields)));
}

function fullYear(year: number): number {
  return year > -1 && year < 100 ? 1900 + $trunc(year) : year;
}

function timeOfArguments(values: Value[]): number {
  const fields = [NaN, 0, 1, 0, 0, 0, 0];
  for (let i = 0; i < values.length && i < fields.length; i++) fields[i] = +values[i];
  fields[YEAR] = fullYear(fields[YEAR]);
  return timeOf(fields);
}

function timeFrom(value: Value): number {
  if (value instanceof Date) return value.$time;
  const primitive = $toPrimitive(value, "default");
  return typeof primitive === "string" ? parseDate(primitive) : +primitive;
}

function described(receiver: Value, textOf: (time: number) => string): string {
  const time = valueOf(receiver);
  return time === time ? textOf(time) : "Invalid Date";
}

function fullText(time: number): string {
  return `${dateText(time)} ${timeText(time)}`;
}
