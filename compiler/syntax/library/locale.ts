// What the locale methods do in English, for the cases that need no tables.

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
  if (size !== $floor(size) || size >= 1e21) $unsupported("toLocaleString of a fraction, or of 1e21 or more");
  return (number < 0 || $sameValue(number, -0) ? "-" : "") + withCommas(`${size}`);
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
