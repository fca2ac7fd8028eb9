// `Intl.DateTimeFormat`, for `en-US` in the local time zone or in UTC.

import { choice, requireEnglish, requireKnown } from "./english.ts";

const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const DATE_FIELDS = ["weekday", "year", "month", "day"];
const TIME_FIELDS = ["hour", "minute", "second"];
const OTHER_OPTIONS = ["dateStyle", "timeStyle", "timeZone", "hour12", "hourCycle"];

const STYLES: Record<string, Value> = {
  full: { weekday: "long", year: "numeric", month: "long", day: "numeric" },
  long: { year: "numeric", month: "long", day: "numeric" },
  medium: { year: "numeric", month: "short", day: "numeric" },
  short: { year: "2-digit", month: "numeric", day: "numeric" },
};

function shown(number: number, form: string): string {
  return form === "2-digit" ? `${number % 100}`.padStart(2, "0") : `${number}`;
}

function named(name: string, form: string): string {
  return form === "long" ? name : name.slice(0, form === "short" ? 3 : 1);
}

/** Adds the fields that a `toLocale...` method shows if the options have none of those that it `needs`. */
export function withDefaults(options: Value = {}, needs: string[], defaults: string[]): Value {
  const hasField = [...needs, "dateStyle", "timeStyle"].some((name) => options[name] !== undefined);
  return hasField
    ? options
    : { ...options, ...Object.fromEntries(defaults.filter((it) => it !== "weekday").map((it) => [it, "numeric"])) };
}

export const FIELDS = { date: DATE_FIELDS, time: TIME_FIELDS, both: [...DATE_FIELDS, ...TIME_FIELDS] };

export class DateTimeFormat {
  #options: Value;

  constructor(locales?: Value, given?: Value) {
    requireEnglish(locales);
    const options = withDefaults(given, FIELDS.both, DATE_FIELDS);
    requireKnown(options, [...FIELDS.both, ...OTHER_OPTIONS]);
    choice(options, "timeZone", [undefined, "UTC", "Etc/UTC", "GMT"]);
    const timeStyle = choice(options, "timeStyle", [undefined, "short", "medium"]);
    const time =
      timeStyle === undefined
        ? {}
        : { hour: "numeric", minute: "numeric", second: timeStyle === "medium" ? "numeric" : undefined };
    this.#options = {
      ...options,
      ...STYLES[choice(options, "dateStyle", [undefined, ...Object.keys(STYLES)])],
      ...time,
    };
  }

  get format(): (date?: Value) => string {
    return (date = Date.now()) => {
      const instant = new Date(Number(date));
      if (Number.isNaN(instant.getTime())) throw new RangeError("Invalid time value");
      const wall =
        this.#options.timeZone === undefined ? new Date(+instant - instant.getTimezoneOffset() * 60000) : instant;
      const [day, time] = [this.#day(wall), this.#time(wall)];
      if (day === "" || time === "") return day + time;
      const { weekday, year, month, day: number } = this.#options;
      const isWeekdayAlone = weekday !== undefined && (year ?? month ?? number) === undefined;
      return day + (isWeekdayAlone ? " " : month === "long" ? " at " : ", ") + time;
    };
  }

  #day(wall: Date): string {
    const { weekday, year, month, day } = this.#options;
    const [yearText, dayText] = [year && shown(wall.getUTCFullYear(), year), day && shown(wall.getUTCDate(), day)];
    if (
      month === undefined
        ? day !== undefined && (year ?? weekday) !== undefined
        : weekday !== undefined && day === undefined
    ) {
      $stop("this choice of fields for a date");
    }
    const isNumeric = month === undefined || month === "numeric" || month === "2-digit";
    const monthText =
      month && (isNumeric ? shown(wall.getUTCMonth() + 1, month) : named(MONTHS[wall.getUTCMonth()], month));
    const date = [monthText, !isNumeric && dayText && yearText ? `${dayText},` : dayText, yearText]
      .filter(Boolean)
      .join(isNumeric ? "/" : " ");
    return [weekday && named(WEEKDAYS[wall.getUTCDay()], weekday), date].filter(Boolean).join(", ");
  }

  #time(wall: Date): string {
    const { hour, minute, second, hour12 } = this.#options;
    const isOf12 = hour12 ?? choice(this.#options, "hourCycle", ["h12", "h23"]) === "h12";
    if (hour !== undefined && minute === undefined && second !== undefined) $stop("this choice of fields for a time");
    const form = [hour, minute, second].filter(Boolean).length > 1 ? "2-digit" : "numeric";
    const hours = hour && (isOf12 ? shown(wall.getUTCHours() % 12 || 12, hour) : shown(wall.getUTCHours(), "2-digit"));
    const clock = [hours, minute && shown(wall.getUTCMinutes(), form), second && shown(wall.getUTCSeconds(), form)]
      .filter(Boolean)
      .join(":");
    return hour && isOf12 ? `${clock} ${wall.getUTCHours() < 12 ? "AM" : "PM"}` : clock;
  }
}
