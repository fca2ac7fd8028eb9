// What the locale methods do in English, for the cases that need no tables.

import { provided } from "./provided.ts";

/** The ASCII characters that count, in the order of Unicode's collation. A capital ranks with its small letter. */
const RANKS = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

export function collate(a: string, b: string): number {
  let byCase = 0;
  const length = $min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    const first = $charCodeAt(a, i);
    const second = $charCodeAt(b, i);
    if (first === second && first >= 0x20 && first < 0x7f) continue;
    const difference = rankOf(first) - rankOf(second);
    if (difference !== 0) return difference < 0 ? -1 : 1;
    if (byCase === 0 && first !== second) byCase = first > second ? -1 : 1;
  }
  if (a.length === b.length) return byCase;
  // The longer one is greater only if what follows counts.
  rankOf($charCodeAt(a.length > length ? a : b, length));
  return a.length < b.length ? -1 : 1;
}

function rankOf(unit: number): number {
  const rank = $indexOf(RANKS, $fromCharCode(unit >= 0x41 && unit <= 0x5a ? unit + 0x20 : unit), 0);
  return rank >= 0 ? rank : $unsupported("localeCompare of what is not printable ASCII");
}

export function grouped(number: number): string {
  const size = $abs(number);
  const sign = number < 0 || $sameValue(number, -0) ? "-" : "";
  if (!(size < 1e21))
    return size > 0 ? sign + (size < Infinity ? $unsupported("toLocaleString of 1e21 or more") : "∞") : "NaN";
  // The shortest digits are rounded, not the exact value.
  const text = size < 1e-6 ? "0" : `${size}`;
  const point = $indexOf(text, ".", 0);
  if (point < 0) return sign + withCommas(text);
  const thousandths = +$substring(`${text}000`, point + 1, point + 4) + (text[point + 4] >= "5" ? 1 : 0);
  let fraction = $substring(`${1000 + (thousandths % 1000)}`, 1, 4);
  while (fraction[fraction.length - 1] === "0") fraction = $substring(fraction, 0, fraction.length - 1);
  return (
    sign + withCommas(`${$floor(size) + (thousandths === 1000 ? 1 : 0)}`) + (fraction === "" ? "" : `.${fraction}`)
  );
}

/** With options, the work goes to `node/intl.ts`. */
export function localized(kind: string, value: Value, locale: Value, options: Value): Value {
  return $provides() ? provided("localized")(kind, value, locale, options) : $unsupported("options for a locale");
}

export function withCommas(digits: string): string {
  let text = "";
  for (let i = 0; i < digits.length; i++) text += i > 0 && (digits.length - i) % 3 === 0 ? `,${digits[i]}` : digits[i];
  return text;
}

export function requireEnglish(locale: Value, options: Value): void {
  if ((locale !== undefined && locale !== "en" && locale !== "en-US") || options !== undefined) {
    $unsupported("a locale other than English, or options for one");
  }
}
