// Time values, the Gregorian calendar and the local time zone.

import { toInteger } from "./arguments.ts";

export const MINUTE = 60000;
export const HOUR = 3600000;
export const DAY = 86400000;
const LATEST_TIME = 8.64e15;
/** After this many days the calendar repeats itself, weekdays included. */
const DAYS_IN_400_YEARS = 146097;
const DAYS_FROM_MARCH_OF_YEAR_0_TO_1970 = 719468;

// The places of a time's fields in a list of them.
export const YEAR = 0;
export const MONTH = 1;
export const DATE = 2;
export const HOURS = 3;
export const MINUTES = 4;
export const SECONDS = 5;
export const MILLISECONDS = 6;

export function modulo(number: number, divisor: number): number {
  return number - $floor(number / divisor) * divisor;
}

/** ECMAScript's TimeClip. */
export function clipped(time: number): number {
  return $abs(time) <= LATEST_TIME ? toInteger(time) : NaN;
}

/** Years begin in March here, so that a leap day is their last. */
function daysBefore(year: number): number {
  return 365 * year + $floor(year / 4) - $floor(year / 100) + $floor(year / 400);
}

export function fieldsOf(time: number): number[] {
  const days = $floor(time / DAY) + DAYS_FROM_MARCH_OF_YEAR_0_TO_1970;
  let year = $floor(((days + 2) * 400) / DAYS_IN_400_YEARS);
  if (daysBefore(year) > days) year--;
  const day = days - daysBefore(year);
  // Each five months from March on have 153 days.
  const month = $floor((5 * day + 2) / 153);
  const within = modulo(time, DAY);
  return [
    month < 10 ? year : year + 1,
    (month + 2) % 12,
    day - $floor((153 * month + 2) / 5) + 1,
    $floor(within / HOUR),
    $floor(within / MINUTE) % 60,
    $floor(within / 1000) % 60,
    within % 1000,
  ];
}

export function weekdayOf(time: number): number {
  return modulo($floor(time / DAY) + 4, 7);
}

/** Any field may lie outside its range. */
export function timeOf(fields: number[]): number {
  // V8 gives up on these, even if the date makes up for them.
  if (!($abs($trunc(fields[YEAR])) <= 1e6 && $abs($trunc(fields[MONTH])) <= 1e7)) return NaN;
  const months = 12 * $trunc(fields[YEAR]) + $trunc(fields[MONTH]) - 2;
  const first = daysBefore($floor(months / 12)) + $floor((153 * modulo(months, 12) + 2) / 5);
  const days = first - DAYS_FROM_MARCH_OF_YEAR_0_TO_1970 - 1 + $trunc(fields[DATE]);
  const within = $trunc(fields[HOURS]) * HOUR + $trunc(fields[MINUTES]) * MINUTE + $trunc(fields[SECONDS]) * 1000;
  return days * DAY + (within + $trunc(fields[MILLISECONDS]));
}

/** A time with the same rules for its zone, which every system can look up. */
export function withinZoneTables(time: number): number {
  const cycle = DAYS_IN_400_YEARS * DAY;
  return time > 2 * cycle ? cycle + modulo(time, cycle) : $max(time, -cycle);
}

export function offsetAt(time: number): number {
  return $zoneOffset(withinZoneTables(time));
}

/** A local time that is skipped, or that comes twice, has the offset from before the change. */
export function fromLocal(local: number): number {
  if (!($abs(local) <= LATEST_TIME + DAY)) return NaN;
  const before = offsetAt(local - DAY);
  const after = offsetAt(local + DAY);
  return offsetAt(local - before) === before || offsetAt(local - after) !== after ? local - before : local - after;
}
