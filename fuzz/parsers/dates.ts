// `Date.parse` and `new Date(text)`: ECMAScript's format, and the loose ones of V8.

import { Grammar } from "./grammar.ts";
import { attempt, type Parser } from "./parser.ts";

const grammar = new Grammar(String.raw`
date:      ‹iso› ‹iso› ‹loose› ‹loose› ‹token›‹token*›‹token*›
iso:       ‹isoDay› ‹isoDay›T‹clock›‹offset?› ‹isoDay›T‹clock›‹offset?› ‹isoDay›‹between›‹clock›‹zone?›
           +275760-09-13T00:00:00.00‹digit›‹offset?› -271821-04-‹edge›T‹clock›‹offset?› 2021-‹change›:‹sixty›
edge:      19 20
change:    03-14T02 11-07T01
isoDay:    ‹year› ‹year›-‹month› ‹year›-‹month›-‹day› ‹year›-‹month›-‹day› ‹year›-‹month›-‹day›
between:   ‹_› ‹_› t _ ,
year:      19‹digit›‹digit› 20‹digit›‹digit› 20‹digit›‹digit› 00‹digit›‹digit› 0000 9999 ‹sign›00‹digit›000 -000000
month:     0‹nonzero› 0‹nonzero› 0‹nonzero› 02 02 10 11 12 1‹digit› 0‹digit›
nonzero:   1 2 3 4 5 6 7 8 9
day:       0‹nonzero› 0‹digit› 1‹digit› 1‹digit› 2‹digit› 28 29 30 31 3‹digit›
clock:     ‹hour›:‹sixty› ‹hour›:‹sixty›:‹sixty› ‹hour›:‹sixty›:‹sixty›.‹fraction›
hour:      00 0‹digit› 0‹digit› 0‹digit› 1‹digit› 1‹digit› 12 23 24 2‹digit› ‹digit›
sixty:     00 00 00 00 0‹digit› 1‹digit› 3‹digit› 4‹digit› 59 ‹digit›0
fraction:  ‹digits› 000 ‹zeros›‹digits› 9999999999999
zeros:     0 000 000000000
offset:    Z Z z ‹sign›‹hour›:‹sixty› ‹sign›‹hour›‹sixty› ‹sign›‹hour› ‹sign›‹number›:‹number?›
loose:     ‹weekday?›‹looseDay›‹time?›‹remark?› ‹weekday?›‹looseDay›‹time›‹zone?›‹remark?› ‹time›‹zone?›‹_›‹looseDay›
looseDay:  ‹name›‹gap›‹day›‹gap›‹year› ‹day›‹gap›‹name›‹gap›‹number› ‹number›‹gap›‹name› ‹month›/‹day›/‹number›
           ‹number›‹gap›‹number›‹gap›‹number›
time:      ‹_›‹clock› ‹_›‹clock› ‹_›‹clock›‹_?›‹half› ‹_›‹hour›:‹token*›
half:      AM pm PM
zone:      ‹_?›‹offset› ‹_›‹zoneName› ‹_›‹zoneName›‹offset›
zoneName:  GMT GMT UTC UT Z EST edt CST CDT MST MDT PST PDT CET
name:      Jan feb MAR April May June Sept Oct. December Decimal Ju
weekday:   Mon‹_› Tuesday,‹_› x‹gap› T‹_›
remark:    ‹_›(‹token*›) (a(b)c) (
number:    ‹digit› ‹day› ‹year› ‹digits› ‹zeros›‹digits› 49 50 99 100 275760 2147483648
gap:       ‹_› ‹_› ‹_› ,‹_› - / . ‹space›
token:     ‹number› ‹number› ‹gap› ‹gap› ‹name› ‹clock› ‹half› ‹zoneName› ‹sign› : :: . T ‹remark›
noise:     ‹token› ‹token› ‹digit› ‹mark› ‹odd›
`);

export const dates: Parser = {
  input: (random) => [grammar.mutant(random, "date")],

  result([text]) {
    const date = new Date(text);
    return [Date.parse(text), attempt(() => date.toISOString()), Date.parse(date.toUTCString())];
  },
};
