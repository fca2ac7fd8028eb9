// `new RegExp`, and matching with it.

import { Grammar } from "./grammar.ts";
import type { Parser } from "./parser.ts";

const grammar = new Grammar(String.raw`
pattern:   ‹letter› ‹term› ‹term›‹term› ‹term›‹term›‹term?› ‹term?›|‹pattern›
term:      ‹letter› ‹atom› ‹atom› ‹atom› ‹atom›‹repeat›‹lazy?› ‹atom›‹repeat›‹lazy?› ‹assertion›
atom:      ‹letter› ‹letter› . ‹escape› ‹set› ‹class› ‹class› ‹group› ‹group› ‹group› ‹reference›
repeat:    * * + + ? ? {‹few›} {‹few›,} {‹few›,‹few›} {0,2} {1,‹many›}
lazy:      ?
few:       0 1 2 3 02
many:      100 2147483647 4294967296 99999999999999999999
assertion: ^ $ \b \B (?=‹pattern›) (?!‹pattern›) (?<=‹pattern›) (?<!‹pattern›)
group:     (‹pattern›) (‹pattern›) (‹pattern›) (?:‹pattern›) (?<‹name›>‹pattern›) (?‹modifiers›:‹pattern›)
           (?:(?<n>‹term›)|(?<n>‹term›)) (‹pattern›)‹term?›\1 (?<m>‹pattern›)‹term?›\k<m>
modifiers: m s -m -s ms m-s s- i -i
name:      n m n m $ _1 é \u006e \u{6d} ‹#1d49c› \ud835\udc9c __proto__ a‹#200d›
reference: \1 \1 \2 \3 \10 \k<‹name›>
letter:    a a a b b A B c k s 1 _ - ‹_› ‹#a› ‹cased› ‹#1f600›
cased:     é É ß K S i I ‹#17f› ‹#212a› ‹#130› ‹#131› ‹#1e9e› σ ς Σ ‹#b5› ‹#1c5› ‹#390› ‹#1fd3› ‹#10400› ‹#10428›
escape:    \n \t \0 \x61 \u0041 \u{62} \u{1f600} \ud83d\ude00 \ud83d \ude00 \cJ \c‹letter?› \‹mark› \‹letter›
           \‹digits› \x‹hex*› \u‹hex›‹hex*› \u{‹hex*›‹hex*›}
set:       \d \D \w \W \s \S \p{‹property›} \P{‹property›}
property:  L Lu Ll Lt LC Letter N P ASCII Any Assigned Alpha Lowercase Emoji White_Space ID_Start Cs gc=Lu
           General_Category=Nd sc=Grek Script=Latin scx=Latn Script_Extensions=Greek Greek lu ASCII=Y RGI_Emoji
class:     [‹member*›] [‹member›‹member*›] [^‹member*›] [‹caret?›‹operand›‹operation›]
caret:     ^
member:    ‹letter› ‹letter› ‹letter› a-c A-Z 0-9 ‹letter›-‹letter› ‹escape› ‹set› ‹set› \b ‹mark› ‹operand›
operand:   ‹letter› ‹set› ‹class› \q{‹letter*›} \q{‹letter*›|‹letter*›}
operation: &&‹operand› --‹operand› &&‹operand›‹operation› --‹operand›‹operation›
flags:     ‹d?›‹g?›‹i?›‹m?›‹s?›‹unicode?›‹y?› ‹g?›‹i?›‹unicode?› ‹i?›‹unicode›‹g?›
d:         d
g:         g
i:         i
m:         m
s:         s
y:         y
unicode:   u v
subject:   ‹letter*›‹letter*›‹letter*› ‹letter*›‹odd›‹letter*›‹mark?› ‹ab*›‹ab*›‹ab*›
ab:        a a b A
template:  <‹dollar›‹dollar*›>
dollar:    $& $1 $2 $01 $10 $0 $$ $' $<n> $<m> $< $‹mark› x
noise:     ‹mark› ‹mark› ‹odd› ‹digit› \ ( ) [ ] { } (? (?< \k \c \p \q \u && -- u v
`);

function repeatsName(source: string): boolean {
  const letter = (_: string, digits: string) => String.fromCharCode(parseInt(digits, 16));
  const names = source.replace(/\\u\{?([\da-f]{2,4})\}?/g, letter).match(/\(\?<[^=!][^>]*>/g) ?? [];
  return new Set(names).size < names.length;
}

export const patterns: Parser = {
  input: (random) => [
    grammar.mutant(random, "pattern"),
    random.below(16) === 0 ? grammar.mutant(random, "flags") : grammar.text(random, "flags"),
    ...["template", "few", "subject", "subject", "subject"].map((name) => grammar.text(random, name)),
  ],

  result([source, flags, template, start, ...subjects]) {
    const pattern = new RegExp(source, flags);
    const matches = subjects.map((subject) => {
      pattern.lastIndex = +start;
      const match = pattern.exec(subject);
      const found = match && [match, match.index, match.groups, match.indices, match.indices?.groups];
      return [found, pattern.lastIndex, subject.replace(pattern, template), subject.split(pattern)];
    });
    return [`${pattern}`, matches];
  },

  flaw([source, flags], result) {
    if (result === "SyntaxError") return repeatsName(source) ? "two groups of one name" : undefined;
    if (/\(\?[ms-]*i/.test(source)) return "the modifier i";
    const ignoresCase = flags.includes("i") && flags.includes("v");
    return ignoresCase && /\\q\{|\\[pP]\{ASCII\}/.test(source) ? "\\q or \\p{ASCII} under the flags iv" : undefined;
  },
};
