// `Intl`, and the `toLocale...` methods when they are given options.

import { DateTimeFormat, FIELDS, withDefaults } from "./date-format.ts";
import { choice, requireEnglish, requireKnown } from "./english.ts";
import { NumberFormat } from "./number-format.ts";

/** For ASCII, which `localeCompare` can compare. */
class Collator {
  #isNumeric: boolean;
  #ignoresCase: boolean;

  constructor(locales?: Value, options: Value = {}) {
    requireEnglish(locales);
    requireKnown(options, ["numeric", "sensitivity"]);
    this.#isNumeric = !!options.numeric;
    this.#ignoresCase = ["base", "accent"].includes(
      choice(options, "sensitivity", ["variant", "case", "base", "accent"]),
    );
  }

  get compare(): (a: Value, b: Value) => number {
    return (a, b) => {
      const width = Math.max(`${a}`.length, `${b}`.length);
      const keyOf = (text: string): string => {
        const padded = this.#isNumeric ? text.replace(/\d+/g, (digits) => digits.padStart(width, "0")) : text;
        return this.#ignoresCase ? padded.toLowerCase() : padded;
      };
      return keyOf(`${a}`).localeCompare(keyOf(`${b}`));
    };
  }
}

/** Each of these works without `new` too. */
function callable(kind: Value): Value {
  function make(locales?: Value, options?: Value): Value {
    return new kind(locales, options);
  }
  make.prototype = kind.prototype;
  return make;
}

export const Intl = {
  Collator: callable(Collator),
  DateTimeFormat: callable(DateTimeFormat),
  NumberFormat: callable(NumberFormat),
  DisplayNames: $standIn("`Intl.DisplayNames`"),
  ListFormat: $standIn("`Intl.ListFormat`"),
  Locale: $standIn("`Intl.Locale`"),
  PluralRules: $standIn("`Intl.PluralRules`"),
  RelativeTimeFormat: $standIn("`Intl.RelativeTimeFormat`"),
  Segmenter: $standIn("`Intl.Segmenter`"),
};

export function localized(
  kind: "number" | "text" | "date" | "time" | "both",
  value: Value,
  locales: Value,
  options: Value,
): Value {
  if (kind === "number") return new NumberFormat(locales, options).format(value);
  if (kind === "text") return new Collator(locales, options).compare(value[0], value[1]);
  return Number.isNaN(value)
    ? "Invalid Date"
    : new DateTimeFormat(locales, withDefaults(options, FIELDS[kind], FIELDS[kind])).format(value);
}
