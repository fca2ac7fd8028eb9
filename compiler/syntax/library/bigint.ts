// `BigInt` and the methods of big integers.

import { throwTypeError, toIndex, toInteger } from "./arguments.ts";
import { Big } from "./big.ts";
import { RangeError, SyntaxError } from "./error.ts";
import { requireEnglish, withCommas } from "./locale.ts";
import { skipDigits } from "./number-parsing.ts";
import { $toPrimitive } from "./primitive.ts";
import { skipSpace, skipSpaceBackward } from "./text.ts";
import { unwrapped } from "./wrapper.ts";

const TWO_TO_32 = 4294967296;

export class BigInt {
  $$$toStringTag = "BigInt";

  /** Only compiled code gets past it, with the class that it keeps big integers in. */
  constructor(heir: Value) {
    if (heir !== Big) throwTypeError("BigInt is not a constructor");
  }

  static $call(value: Value): bigint {
    const primitive = $toPrimitive(value, "number");
    if (typeof primitive !== "number") return toBigInt(primitive);
    if (primitive - $trunc(primitive) !== 0) throw new RangeError("the number is not an integer");
    return $bigOf(primitive);
  }

  static asIntN(bits: Value, value: Value): bigint {
    const width = toIndex(bits);
    return $wrapBig(toBigInt(value), width, true);
  }

  static asUintN(bits: Value, value: Value): bigint {
    const width = toIndex(bits);
    return $wrapBig(toBigInt(value), width, false);
  }

  toLocaleString(locale: Value, options: Value): string {
    const text = $bigText(bigIntOf(this), 10);
    requireEnglish(locale, options);
    return text[0] === "-" ? `-${withCommas($substring(text, 1, text.length))}` : withCommas(text);
  }

  toString(radix: Value): string {
    const value = bigIntOf(this);
    const base = radix === undefined ? 10 : toInteger(radix);
    if (base < 2 || base > 36) throw new RangeError("the radix must be between 2 and 36");
    return $bigText(value, base);
  }

  valueOf(): bigint {
    return bigIntOf(this);
  }
}

function bigIntOf(receiver: Value): bigint {
  return $hasBigInts() && typeof receiver === "bigint" ? receiver : unwrapped(receiver, "bigint");
}

/** The big integer with these two halves of 32 bits. The high one gives the sign. */
export function fromHalves(low: number, high: number): bigint {
  if ($abs(high) < 1 << 20) return $bigOf(high * TWO_TO_32 + low);
  const digits = $bigText($bigOf(high >>> 0), 16) + $substring($bigText($bigOf(TWO_TO_32 + low), 16), 1, 9);
  return $wrapBig($parseBig(digits, 16, false), 64, high < 0);
}

export function lowHalf(value: bigint): number {
  return $bigToNumber($wrapBig(value, 32, false));
}

export function highHalf(value: bigint): number {
  // The nearest number is off by less than 2^11.
  return $round(($bigToNumber($wrapBig(value, 64, false)) - lowHalf(value)) / TWO_TO_32);
}

export function compareBigInts(a: bigint, b: bigint): number {
  return $bigToNumber(a) - $bigToNumber(b) || (lowHalf(a) - lowHalf(b)) | 0;
}

export function toBigInt(value: Value): bigint {
  const primitive = $toPrimitive(value, "number");
  if (typeof primitive === "bigint") return primitive;
  if (typeof primitive === "boolean") return $bigOf(+primitive);
  if (typeof primitive !== "string") throwTypeError("cannot convert the value to a BigInt");
  const parsed = parsedBigInt(primitive);
  if (parsed === undefined) throw new SyntaxError("cannot convert the text to a BigInt");
  return parsed;
}

/** ECMAScript's StringToBigInt. */
export function parsedBigInt(padded: string): bigint | undefined {
  const start = skipSpace(padded);
  if (start === padded.length) return $bigOf(0);
  const text = $substring(padded, start, skipSpaceBackward(padded));
  const letter = text.length > 1 && text[0] === "0" ? $charCodeAt(text, 1) | 0x20 : 0;
  const radix = letter === 0x78 ? 16 : letter === 0x6f ? 8 : letter === 0x62 ? 2 : 10;
  const first = radix !== 10 ? 2 : text[0] === "-" || text[0] === "+" ? 1 : 0;
  if (first === text.length || skipDigits(text, first, radix) < text.length) return undefined;
  return $parseBig($substring(text, first, text.length), radix, text[0] === "-");
}

/** What `Number(value)` gives. */
export function numberFrom(value: Value): number {
  const primitive = $toPrimitive(value, "number");
  return typeof primitive === "bigint" ? $bigToNumber(primitive) : +primitive;
}
