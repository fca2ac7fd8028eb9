// `Intl.NumberFormat`, for `en-US`.

import { choice, requireEnglish, requireKnown } from "./english.ts";

const OPTIONS = [
  "style",
  "currency",
  "notation",
  "signDisplay",
  "useGrouping",
  "minimumIntegerDigits",
  "minimumFractionDigits",
  "maximumFractionDigits",
  "minimumSignificantDigits",
  "maximumSignificantDigits",
];

/** The sign of a currency, and its digits of fraction. */
const CURRENCIES: Record<string, [string, number]> = {
  USD: ["$", 2],
  EUR: ["€", 2],
  GBP: ["£", 2],
  JPY: ["¥", 0],
  INR: ["₹", 2],
  KRW: ["₩", 0],
  CAD: ["CA$", 2],
  AUD: ["A$", 2],
  CNY: ["CN¥", 2],
  BRL: ["R$", 2],
  MXN: ["MX$", 2],
  CHF: ["CHF\u00a0", 2],
  SEK: ["SEK\u00a0", 2],
};

/** A size as its shortest digits, of which `point` stand before the point. */
interface Decimal {
  digits: string;
  point: number;
}

function decimalOf(size: Value): Decimal {
  const [mantissa, exponent = "0"] = `${size}`.split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  const digits = (whole + fraction).replace(/^0+/, "");
  return { digits, point: digits === "" ? 1 : digits.length - fraction.length + +exponent };
}

/** To `count` digits, with a half going up. */
function rounded({ digits, point }: Decimal, count: number): Decimal {
  if (!(digits[count] >= "5")) return { digits: digits.slice(0, Math.max(count, 0)), point };
  const stem = digits.slice(0, count).replace(/9+$/, "");
  return stem === "" ? { digits: "1", point: point + 1 } : { digits: stem.slice(0, -1) + (+stem.at(-1)! + 1), point };
}

export class NumberFormat {
  #options: Value;
  #style: string;
  #fraction: number[];

  constructor(locales?: Value, options: Value = {}) {
    requireEnglish(locales);
    requireKnown(options, OPTIONS);
    this.#options = { ...options };
    this.#style = choice(options, "style", ["decimal", "percent", "currency"]);
    if (this.#style === "currency" && options.currency === undefined)
      throw new TypeError("Currency code is required with currency style.");
    const isCompact = choice(options, "notation", ["standard", "compact"]) === "compact";
    const usual = this.#style === "currency" && !isCompact ? this.#currency[1] : 0;
    const most = options.maximumFractionDigits;
    const least = options.minimumFractionDigits ?? Math.min(usual, most ?? usual);
    this.#fraction = [least, most ?? Math.max(least, this.#style === "decimal" ? 3 : usual)];
    if (!(least >= 0 && least <= this.#fraction[1] && this.#fraction[1] <= 100))
      throw new RangeError("maximumFractionDigits value is out of range.");
  }

  get #currency(): [string, number] {
    return CURRENCIES[this.#options.currency.toUpperCase()] ?? $stop(`the currency ${this.#options.currency}`);
  }

  get format(): (value: Value) => string {
    return (value) => this.#text(typeof value === "bigint" ? value : Number(value));
  }

  #text(value: Value): string {
    const body =
      value !== value ? "NaN" : Math.abs(Number(value)) === Infinity ? "∞" : this.#digits(value < 0 ? -value : value);
    const display = choice(this.#options, "signDisplay", ["auto", "always", "exceptZero", "negative", "never"]);
    const isHidden =
      display === "never" || (!/[1-9∞]/.test(body) && (display === "exceptZero" || display === "negative"));
    const sign = isHidden
      ? ""
      : value < 0 || Object.is(value, -0)
        ? "-"
        : display === "always" || display === "exceptZero"
          ? "+"
          : "";
    return sign + (this.#style === "currency" ? this.#currency[0] : "") + body + (this.#style === "percent" ? "%" : "");
  }

  #digits(size: Value): string {
    const {
      notation,
      minimumSignificantDigits: fewest,
      maximumSignificantDigits,
      minimumFractionDigits,
      maximumFractionDigits,
    } = this.#options;
    const significant = maximumSignificantDigits ?? (fewest === undefined ? undefined : 21);
    const exact = decimalOf(size);
    if (this.#style === "percent" && exact.digits !== "") exact.point += 2;
    const groupsOf = ({ point }: Decimal): number =>
      notation === "compact" ? Math.min(Math.max(Math.floor((point - 1) / 3), 0), 4) : 0;
    const whole = exact.point - 3 * groupsOf(exact);
    const isTerse =
      notation === "compact" && minimumFractionDigits === undefined && maximumFractionDigits === undefined;
    const result = rounded(exact, significant ?? (isTerse ? Math.max(whole, 2) : whole + this.#fraction[1]));
    const point = result.point - 3 * groupsOf(result);
    const padded = ("0".repeat(Math.max(-point, 0)) + result.digits).padEnd(point, "0");
    const integer = padded.slice(0, Math.max(point, 0)).padStart(this.#options.minimumIntegerDigits ?? 1, "0");
    const least = significant === undefined ? this.#fraction[0] : (fewest ?? 1) - point;
    const fraction = padded.slice(Math.max(point, 0)).replace(/0+$/, "").padEnd(least, "0");
    const isGrouped =
      choice(this.#options, "useGrouping", [true, false, "always", "auto"]) &&
      (notation !== "compact" || integer.length > 4);
    const grouped = isGrouped ? integer.replace(/\B(?=(\d{3})+$)/g, ",") : integer;
    return grouped + (fraction === "" ? "" : `.${fraction}`) + ["", "K", "M", "B", "T"][groupsOf(result)];
  }
}
