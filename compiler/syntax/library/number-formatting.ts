// Finite numbers as text, in the forms that the runtime does not provide.

import { MAX_SAFE_INTEGER } from "./arguments.ts";
import { repeated } from "./text.ts";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";

export function formatPrecision(number: number, precision: number): string {
  if (number < 0) return "-" + formatPrecision(-number, precision);
  const text = $toExponential($abs(number), precision - 1);
  const marker = $indexOf(text, "e", 0);
  const exponent = +$substring(text, marker + 1, text.length);
  if (exponent < -6 || exponent >= precision) return text;
  const digits = withoutPoint($substring(text, 0, marker));
  if (exponent < 0) return `0.${repeated("0", -exponent - 1)}${digits}`;
  return withPoint(digits, exponent + 1);
}

/** Rearranges the digits that the number ordinarily prints with. */
export function formatShortestExponential(number: number): string {
  if (number === 0) return "0e+0";
  if (number < 0) return "-" + formatShortestExponential(-number);
  const text = `${number}`;
  if ($indexOf(text, "e", 0) >= 0) return text;
  const point = $indexOf(text, ".", 0);
  const digits = withoutPoint(text);
  let start = 0;
  let end = digits.length;
  while (digits[start] === "0") start++;
  while (digits[end - 1] === "0") end--;
  const exponent = (point < 0 ? text.length : point) - start - 1;
  return `${withPoint($substring(digits, start, end), 1)}e${exponent < 0 ? "" : "+"}${exponent}`;
}

function withPoint(digits: string, point: number): string {
  if (point === digits.length) return digits;
  return `${$substring(digits, 0, point)}.${$substring(digits, point, digits.length)}`;
}

function withoutPoint(text: string): string {
  const point = $indexOf(text, ".", 0);
  return point < 0 ? text : $substring(text, 0, point) + $substring(text, point + 1, text.length);
}

/** ECMAScript leaves the digits open where they cannot be exact. These are the ones that V8 prints. */
export function formatRadix(number: number, radix: number): string {
  const size = $abs(number);
  const whole = $floor(size);
  const sign = number < 0 ? "-" : "";
  if (size === whole) return sign + formatWhole(whole, radix);
  const digits = fractionDigits(size, radix);
  let text = sign + formatWhole(whole + digits[0], radix);
  if (digits.length > 1) text += ".";
  for (let i = 1; i < digits.length; i++) text += DIGITS[digits[i]];
  return text;
}

function formatWhole(whole: number, radix: number): string {
  let text = "";
  for (; whole / radix > MAX_SAFE_INTEGER; whole /= radix) text += "0";
  do {
    const digit = whole % radix;
    // Above 2^53, rounding can leave a fraction here.
    text = DIGITS[$floor(digit)] + text;
    whole = (whole - digit) / radix;
  } while (whole > 0);
  return text;
}

/** The carry into the whole part, then as many digits as tell the number from its neighbours. */
function fractionDigits(size: number, radix: number): number[] {
  const digits = [0];
  let fraction = size - $floor(size);
  let tolerance = halfGapAbove(size);
  while (fraction >= tolerance) {
    fraction *= radix;
    tolerance *= radix;
    const digit = $floor(fraction);
    $push(digits, digit);
    fraction -= digit;
    const roundsUp = fraction > 0.5 || (fraction === 0.5 && digit % 2 === 1);
    if (roundsUp && fraction + tolerance > 1) {
      while (digits[digits.length - 1] === radix - 1) $pop(digits);
      digits[digits.length - 1]++;
      break;
    }
  }
  return digits;
}

function halfGapAbove(size: number): number {
  let power = 1;
  while (power > size) power /= 2;
  while (power * 2 <= size) power *= 2;
  return $max(power / (MAX_SAFE_INTEGER + 1), 5e-324);
}
