// `JSON.parse`, and `JSON.stringify` of what it gives. The runtime has a fast way for the plain call of each.

import { Grammar } from "./grammar.ts";
import { attempt, type Parser } from "./parser.ts";

const grammar = new Grammar(String.raw`
text:      ‹gap?›‹value›‹gap?›
value:     ‹number› ‹number› ‹string› ‹string› ‹word› [‹gap?›] {‹gap?›} [‹text›‹element*›] {‹member›‹more*›}
           {‹member›‹more*›} [{"a":‹value›,"b":1},{‹key›:2,‹key›:‹value›}]
element:   ,‹text›
member:    ‹gap?›‹key›‹gap?›:‹text›
more:      ,‹member›
key:       "a" "b" "\u0061" "" "0" "1" "01" "-0" "4294967294" "4294967295" "__proto__" "toJSON" "length" ‹string›
word:      true false null
number:    ‹whole› ‹whole› -‹whole› ‹whole›.‹digits› -‹whole›.‹digits›‹exponent?› ‹whole›‹exponent›
whole:     0 1‹digit*› 9‹digits› 2147483648 9007199254740993 123456789012345678901234567890
exponent:  e‹sign?›‹digit› E‹sign?›‹digits› e308 e-324 e21 e-7
string:    "‹character*›" "‹character*›‹character*›" "abcdefghijklmnop‹character*›"
character: a b 1 ‹_› / é ‹#7f› ‹#2028› ‹#1f600› ‹#d83d› ‹#de00› \" \\ \/ \b \f \n \r \t \ud83d \uDE00 \u0000
           \u00‹hex›‹hex› \u‹hex›‹hex›‹hex›‹hex›
gap:       ‹_› ‹_› ‹#9› ‹#a› ‹#d›
indent:    ‹gap*› ‹character*›‹character*›‹character*›
noise:     ‹mark› ‹odd› ‹digit› " \ , : [ ] { } . e - + \u \x41 /**/ NaN Infinity undefined
`);

export const json: Parser = {
  input: (random) => [grammar.mutant(random, "text"), grammar.text(random, "indent")],

  result([text, indent]) {
    const keys: string[] = [];
    function visit(key: string, value: unknown): unknown {
      keys.push(key);
      return value === null ? undefined : value;
    }
    const written = (value: unknown): unknown[] => [
      value,
      JSON.stringify(value),
      JSON.stringify(value, null, indent),
      JSON.stringify(value, visit, indent.length),
      JSON.stringify(value, ["b", 0, "a", "b"]),
    ];
    return [
      attempt(() => written(JSON.parse(text))),
      attempt(() => JSON.parse(text, visit)),
      keys,
      JSON.stringify(text),
    ];
  },
};
