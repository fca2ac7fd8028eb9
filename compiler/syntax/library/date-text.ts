// A valid time as text.

import {
  DATE,
  fieldsOf,
  HOURS,
  MILLISECONDS,
  MINUTE,
  MINUTES,
  MONTH,
  offsetAt,
  SECONDS,
  weekdayOf,
  withinZoneTables,
  YEAR,
} from "./calendar.ts";

export const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
const WEEKDAYS = "SunMonTueWedThuFriSat";

/** The English names of zones, after their abbreviations and offsets. They hold from 1970 on. */
const ZONES =
  "|UTC+0000 Coordinated Universal Time|GMT+0000 Greenwich Mean Time|BST+0100 British Summer Time\
|CET+0100 Central European Standard Time|CEST+0200 Central European Summer Time\
|EET+0200 Eastern European Standard Time|EEST+0300 Eastern European Summer Time\
|EST-0500 Eastern Standard Time|EDT-0400 Eastern Daylight Time\
|CST-0600 Central Standard Time|CDT-0500 Central Daylight Time\
|MST-0700 Mountain Standard Time|MDT-0600 Mountain Daylight Time\
|PST-0800 Pacific Standard Time|PDT-0700 Pacific Daylight Time\
|IST+0530 India Standard Time|JST+0900 Japan Standard Time|KST+0900 Korean Standard Time\
|AEST+1000 Australian Eastern Standard Time|AEDT+1100 Australian Eastern Daylight Time|";

function padded(number: number, width: number): string {
  let text = `${$abs(number)}`;
  while (text.length < width) text = `0${text}`;
  return number < 0 ? `-${text}` : text;
}

function nameAt(names: string, index: number): string {
  return $substring(names, 3 * index, 3 * index + 3);
}

function clockText(fields: number[]): string {
  return `${padded(fields[HOURS], 2)}:${padded(fields[MINUTES], 2)}:${padded(fields[SECONDS], 2)}`;
}

function yearText(year: number): string {
  return padded(year, year < 0 ? 6 : 4);
}

export function isoText(time: number): string {
  const fields = fieldsOf(time);
  const year = fields[YEAR] > 9999 ? `+${padded(fields[YEAR], 6)}` : yearText(fields[YEAR]);
  const day = `${year}-${padded(fields[MONTH] + 1, 2)}-${padded(fields[DATE], 2)}`;
  return `${day}T${clockText(fields)}.${padded(fields[MILLISECONDS], 3)}Z`;
}

export function utcText(time: number): string {
  const fields = fieldsOf(time);
  const day = `${padded(fields[DATE], 2)} ${nameAt(MONTHS, fields[MONTH])} ${padded(fields[YEAR], 4)}`;
  return `${nameAt(WEEKDAYS, weekdayOf(time))}, ${day} ${clockText(fields)} GMT`;
}

export function dateText(time: number): string {
  const local = time + offsetAt(time);
  const fields = fieldsOf(local);
  const day = `${nameAt(MONTHS, fields[MONTH])} ${padded(fields[DATE], 2)} ${padded(fields[YEAR], 4)}`;
  return `${nameAt(WEEKDAYS, weekdayOf(local))} ${day}`;
}

export function timeText(time: number): string {
  const minutes = $trunc(offsetAt(time) / MINUTE);
  const offset = `${minutes < 0 ? "-" : "+"}${padded($floor($abs(minutes) / 60), 2)}${padded($abs(minutes) % 60, 2)}`;
  const key = `|${$zoneName(withinZoneTables(time))}${offset} `;
  const start = $indexOf(ZONES, key, 0);
  if (start < 0) $unsupported("the name of this time zone");
  const name = $substring(ZONES, start + key.length, $indexOf(ZONES, "|", start + 1));
  return `${clockText(fieldsOf(time + offsetAt(time)))} GMT${offset} (${name})`;
}

export function localeDateText(time: number): string {
  const fields = fieldsOf(time + offsetAt(time));
  if (fields[YEAR] < 1) $unsupported("a date before the year 1 in a locale's form");
  return `${fields[MONTH] + 1}/${fields[DATE]}/${fields[YEAR]}`;
}

export function localeTimeText(time: number): string {
  const fields = fieldsOf(time + offsetAt(time));
  const clock = `${((fields[HOURS] + 11) % 12) + 1}:${padded(fields[MINUTES], 2)}:${padded(fields[SECONDS], 2)}`;
  return `${clock} ${fields[HOURS] < 12 ? "AM" : "PM"}`;
}
