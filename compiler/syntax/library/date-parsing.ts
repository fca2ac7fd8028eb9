// `Date.parse`: ECMAScript's format, and the looser ones that V8 takes.

import { clipped, fromLocal, timeOf } from "./calendar.ts";
import { MONTHS } from "./date-text.ts";
import { skipSpace } from "./text.ts";

const ZONE_NAMES = "|z|ut|utc|gmt|edt-4|est-5|cdt-5|cst-6|mdt-6|mst-7|pdt-7|pst-8|";

/** The text as numbers, words and signs. A remark in parentheses is one sign, "(". */
class Tokens {
  $list: string[] = [];
  $at = 0;

  constructor(text: string) {
    for (let start = 0, end = 1; start < text.length && text[start] !== "\0"; start = end++) {
      const kind = kindOf(text[start]);
      for (let depth = kind === "(" ? 1 : 0; depth > 0 && end < text.length && text[end] !== "\0"; end++) {
        depth += text[end] === "(" ? 1 : text[end] === ")" ? -1 : 0;
      }
      while ((kind === "0" || kind === "a") && end < text.length && kindOf(text[end]) === kind) end++;
      $push(this.$list, kind === "0" || kind === "a" ? asciiLower($substring(text, start, end)) : kind);
    }
  }

  /** Empty at the end. */
  get $next(): string {
    return this.$at < this.$list.length ? this.$list[this.$at] : "";
  }

  $take(): string {
    const token = this.$next;
    this.$at++;
    return token;
  }

  $skip(token: string): boolean {
    return this.$next === token && this.$take() === token;
  }

  /** A number of so many digits within these bounds, or else NaN and nothing is taken. */
  $fixed(digits: number, least: number, most: number): number {
    const number = isNumber(this.$next) && this.$next.length === digits ? +this.$next : NaN;
    return number >= least && number <= most ? +this.$take() : NaN;
  }
}

function kindOf(character: string): string {
  if (character >= "0" && character <= "9") return "0";
  if (character === "\u2028" || character === "\u2029") return "a";
  return skipSpace(character) > 0 ? " " : character >= "A" ? "a" : character;
}

function asciiLower(word: string): string {
  let lower = "";
  for (let i = 0; i < word.length; i++) lower += word[i] <= "Z" ? $toLowerCase(word[i]) : word[i];
  return lower;
}

function isNumber(token: string): boolean {
  return token !== "" && kindOf(token[0]) === "0";
}

function isSign(token: string): boolean {
  return token === "+" || token === "-";
}

/** Only nine digits count. */
function numberOf(token: string): number {
  let number = 0;
  for (let i = 0; i < token.length && number < 1e8; i++) number = number * 10 + +token[i];
  return number;
}

function millisecondsOf(token: string): number {
  return token.length <= 3
    ? +$substring(`${token}00`, 0, 3)
    : $floor(numberOf(token) / 10 ** ($min(token.length, 9) - 3));
}

class DateParser {
  declare $tokens: Tokens;
  $day: number[] = [];
  $clock: number[] = [];
  $isIso = false;
  $hasNumber = false;
  // NaN stands for what the text has not said.
  $month = NaN;
  $halfDay = NaN;
  $zoneSign = NaN;
  $zoneHours = NaN;
  $zoneMinutes = NaN;

  constructor(text: string) {
    this.$tokens = new Tokens(text);
  }

  $parse(): number {
    const tokens = this.$tokens;
    if (this.$isoDay() && (tokens.$next === "" || tokens.$next === "t")) {
      this.$isIso = true;
      if (tokens.$next === "") this.$setZone(0);
      else if (!this.$isoClock()) return NaN;
    }
    this.$hasNumber = this.$day.length > 0;
    while (tokens.$next !== "") {
      if (!this.$loose(tokens.$take())) return NaN;
    }
    return this.$compose();
  }

  $setZone(hours: number): void {
    this.$zoneSign = hours < 0 ? -1 : 1;
    this.$zoneHours = $abs(hours);
    this.$zoneMinutes = 0;
  }

  /** What it has read counts even if the rest is in another format. */
  $isoDay(): boolean {
    const tokens = this.$tokens;
    const sign = isSign(tokens.$next) ? tokens.$take() : "";
    const year = tokens.$fixed(sign === "" ? 4 : 6, 0, 999999);
    if (year !== year || (sign === "-" && year === 0)) return false;
    $push(this.$day, sign === "-" ? -year : year);
    while (this.$day.length < 3 && tokens.$skip("-")) {
      const part = tokens.$fixed(2, 1, this.$day.length === 1 ? 12 : 31);
      if (part !== part) return false;
      $push(this.$day, part);
    }
    return true;
  }

  $isoClock(): boolean {
    const tokens = this.$tokens;
    tokens.$take();
    const hours = tokens.$fixed(2, 0, 24);
    const minutes = tokens.$skip(":") ? tokens.$fixed(2, 0, 59) : NaN;
    const hasSeconds = tokens.$skip(":");
    const seconds = hasSeconds ? tokens.$fixed(2, 0, 59) : 0;
    const fraction = hasSeconds && tokens.$skip(".") ? tokens.$take() : "0";
    if (!isNumber(fraction) || (hours === 24 && numberOf(fraction) > 0)) return false;
    this.$clock = [hours, minutes, seconds, millisecondsOf(fraction)];
    if (tokens.$skip("z")) {
      this.$setZone(0);
    } else if (isSign(tokens.$next)) {
      this.$zoneSign = tokens.$take() === "-" ? -1 : 1;
      const joined = tokens.$fixed(4, 0, 2359);
      this.$zoneHours = joined >= 0 ? $floor(joined / 100) : tokens.$fixed(2, 0, 23);
      this.$zoneMinutes = joined >= 0 ? joined % 100 : tokens.$skip(":") ? tokens.$fixed(2, 0, 59) : NaN;
      if (!(this.$zoneHours >= 0 && this.$zoneMinutes < 60)) return false;
    }
    return tokens.$next === "";
  }

  $loose(token: string): boolean {
    if (isNumber(token)) return this.$number(numberOf(token));
    if (kindOf(token[0]) === "a") return this.$word(token);
    const isUtc = this.$zoneHours === 0 && this.$zoneMinutes === 0;
    if (isSign(token) && (isUtc || this.$clock.length > 0)) return this.$offset(token === "-" ? -1 : 1);
    return !(this.$hasNumber && (isSign(token) || token === ")"));
  }

  $number(number: number): boolean {
    const { $tokens: tokens, $clock: clock } = this;
    const fitsClock = clock.length > 0 && clock.length < 4 && number < (clock.length === 3 ? 1000 : 60);
    this.$hasNumber = true;
    if (tokens.$skip(":")) {
      $push(clock, number);
      if (tokens.$skip(":")) $push(clock, clock.length === 1 ? 0 : NaN);
      else tokens.$skip(".");
      return clock.length <= 4;
    }
    if (tokens.$skip(".") && fitsClock) {
      $push(clock, number);
      return isNumber(tokens.$next) && this.$endClock(millisecondsOf(tokens.$take()));
    }
    if (this.$zoneHours >= 0 && !(this.$zoneMinutes >= 0) && number < 60) {
      this.$zoneMinutes = number;
      return true;
    }
    if (fitsClock)
      return (
        this.$endClock(number) &&
        (tokens.$next === "" || tokens.$next === " " || tokens.$next === "z" || isSign(tokens.$next))
      );
    $push(this.$day, number);
    tokens.$skip("-");
    return this.$day.length <= 3;
  }

  $endClock(last: number): boolean {
    for (let part = last; this.$clock.length < 4; part = 0) $push(this.$clock, part);
    return true;
  }

  $word(word: string): boolean {
    const month = monthOf(word);
    const zone = zoneOf(word);
    if ((word === "am" || word === "pm") && this.$clock.length > 0) {
      this.$halfDay = word === "am" ? 0 : 12;
    } else if (month > 0) {
      this.$month = month;
      this.$tokens.$skip("-");
    } else if (zone === zone && this.$hasNumber) {
      this.$setZone(zone);
    } else {
      return !this.$hasNumber && !isNumber(this.$tokens.$next);
    }
    return true;
  }

  $offset(sign: number): boolean {
    const digits = isNumber(this.$tokens.$next) ? this.$tokens.$take() : "";
    const number = numberOf(digits);
    const hasColon = this.$tokens.$next === ":";
    const isJoined = !hasColon && digits.length > 2;
    this.$hasNumber = true;
    this.$zoneSign = sign;
    this.$zoneHours = isJoined ? $floor(number / 100) : number;
    this.$zoneMinutes = hasColon ? NaN : isJoined ? number % 100 : 0;
    return hasColon || (digits.length > 0 && digits.length <= 4);
  }

  $compose(): number {
    const { $day: day, $clock: clock } = this;
    if (day.length === 0) return NaN;
    while (day.length < 3) $push(day, 1);
    this.$endClock(0);
    const isNamed = this.$month > 0;
    const yearLeads = this.$isIso || day[0] < 1 || day[0] > 31;
    const year = day[yearLeads ? 0 : isNamed ? 1 : 2];
    const month = isNamed ? this.$month : day[yearLeads ? 1 : 0];
    const date = day[(yearLeads ? 2 : 1) - (isNamed ? 1 : 0)];
    const century = this.$isIso || year < 0 || year > 99 ? 0 : year < 50 ? 2000 : 1900;
    const hours = this.$halfDay >= 0 ? (clock[0] <= 12 ? (clock[0] % 12) + this.$halfDay : NaN) : clock[0];
    const isMidnight = hours === 24 && clock[1] + clock[2] + clock[3] === 0;
    const isOnClock = hours < 24 && clock[1] < 60 && clock[2] < 60 && clock[3] < 1000;
    if (!(month >= 1 && month <= 12 && date >= 1 && date <= 31 && (isOnClock || isMidnight))) return NaN;
    const time = timeOf([year + century, month - 1, date, hours, clock[1], clock[2], clock[3]]);
    if (this.$zoneSign !== this.$zoneSign) return clipped(fromLocal(time));
    // V8 counts the seconds of an offset in 32 bits.
    const seconds = (this.$zoneHours * 3600 + (this.$zoneMinutes || 0) * 60) | 0;
    return seconds < 0 ? NaN : clipped(time - this.$zoneSign * seconds * 1000);
  }
}

/** From 1 on, or 0. Only three letters count. */
function monthOf(word: string): number {
  for (let month = 1; month <= 12 && word.length >= 3; month++) {
    if ($toLowerCase($substring(MONTHS, 3 * month - 3, 3 * month)) === $substring(word, 0, 3)) return month;
  }
  return 0;
}

/** Its offset in hours, or NaN. */
function zoneOf(word: string): number {
  const west = $indexOf(ZONE_NAMES, `|${word}-`, 0);
  if (west >= 0) return -ZONE_NAMES[west + word.length + 2];
  return word.length <= 3 && $indexOf(ZONE_NAMES, `|${word}|`, 0) >= 0 ? 0 : NaN;
}

export function parseDate(text: string): number {
  return new DateParser(text).$parse();
}
