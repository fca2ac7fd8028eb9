// Numbers and big integers from text, and back.

import { Grammar, type Random } from "./grammar.ts";
import { attempt, type Parser } from "./parser.ts";

const grammar = new Grammar(String.raw`
text:     ‹number› ‹number› ‹sign›‹number› ‹space*›‹sign?›‹number?›‹space*›
number:   ‹decimal› ‹decimal› ‹decimal›‹exponent› ‹decimal›‹exponent› ‹prefixed› ‹edge› ‹word›‹word*›
decimal:  ‹digits› ‹long› ‹digits›.‹digits?› .‹digits› ‹digits›.‹digit*›5 0.‹zeros›‹digits› ‹long›.‹long› 9.‹nines›
long:     ‹digits›‹digits›‹digits› ‹digits›‹zeros›‹digit?› ‹nines›‹digit› ‹long›‹long›‹long›
zeros:    0 00000 0000000000000000 ‹zeros›‹zeros›
nines:    9 99999 9999999999999999 ‹nines›5
exponent: e‹sign?›‹digit› E‹sign?›‹digit›‹digit› e‹sign›3‹digit›‹digit› e‹sign?›‹long›
prefixed: 0x‹hex*›‹hex*› 0X‹hex›‹long› 0x20000000000001‹zeros?›‹hex?› 0o‹octal*› 0O‹octal›‹zeros›‹octal*› 0b‹bits*›
octal:    0 1 7 777777777777777777
bits:     0 1 ‹zeros› 11111111111111111111111111
edge:     Infinity infinity NaN 2147483648 4294967296 9007199254740993 1e21 1e-7 1.7976931348623158e308 5e-324
          2.4703282292062327e-324 2.4703282292062328e-324 2.2250738585072011e-308 1.005 0.5 1.5 2.5 1e23
word:     a z Z 10 zzzzzzzzzzz ‹hex›
radix:    0 2 8 10 16 32 36 3 7 1 37 -1 ‹digit› 1‹digit› 2‹digit› 3‹digit› 4294967312 2.9
places:   ‹digit› ‹digit› ‹digit› 1‹digit› 2‹digit› ‹digit›‹digit› 100 101 -1 -0.5 NaN
noise:    ‹digit› ‹sign› ‹odd› ‹mark› . e _ n x 0
`);

/** The exact digits of what lies halfway between two doubles, or of the nearest such text to either side. */
function nearTie(random: Random): string {
  const odd = (1n << 53n) | (BigInt(random.below(2 ** 26)) << 27n) | BigInt(random.below(2 ** 27)) | 1n;
  const exponent = random.pick([random.below(80) - 70, random.below(2100) - 1100]);
  const digits = odd * (exponent < 0 ? 5n : 2n) ** BigInt(Math.abs(exponent));
  return `${digits * 10n + random.pick([-1n, 0n, 1n])}e${Math.min(exponent, 0) - 1}`;
}

export const numbers: Parser = {
  input: (random) => [
    random.below(8) === 0 ? nearTie(random) : grammar.mutant(random, "text"),
    grammar.text(random, "radix"),
    grammar.text(random, "places"),
  ],

  result([text, radix, places]) {
    const number = parseFloat(text);
    const actions: (() => unknown)[] = [
      () => Number(text),
      () => parseInt(text),
      () => parseInt(text, +radix),
      () => BigInt(text),
      () => Number(BigInt(text)),
      () => BigInt(text).toString(+radix),
      () => BigInt(number),
      () => number.toString(+radix),
      () => number.toFixed(+places),
      () => number.toPrecision(+places),
      () => number.toExponential(+places),
      () => number.toExponential(),
    ];
    return [number, ...actions.map(attempt)];
  },
};
