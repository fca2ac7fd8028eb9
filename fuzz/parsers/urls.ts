// `URL` with its setters, and `URLSearchParams`.

import { Grammar } from "./grammar.ts";
import type { Parser } from "./parser.ts";

const grammar = new Grammar(String.raw`
href:      ‹absolute› ‹absolute› ‹absolute› ‹relative›
absolute:  ‹protocol›//‹authority›‹path›‹ends› ‹protocol›//‹authority›‹path›‹ends› ‹protocol›‹relative›
           blob:‹protocol›//‹authority›
relative:  ‹pathname›‹ends› ‹pathname›‹ends› ‹slash›‹slash*›‹authority›‹path›‹ends› ‹ends›
base:      http://u:p@h:1/a/b?q#f https://h file:///a/b file://h/C:/a?q file:///C: x://h/a/b x://h x:/a/b x:a?q
           x://h:0 x:/.//a ‹absolute› ‹absolute›
protocol:  http: http: https: HTTP: ws: wss: ftp: file: file: x: x: a+b.c-1: mailto: blob:
authority: ‹host› ‹host› ‹host› ‹user›‹host›
user:      ‹username›@ ‹username›:‹password›@
username:  ‹piece*›
password:  ‹piece*›
host:      ‹hostname› ‹hostname› ‹hostname›:‹port›
hostname:  h h example.com ‹label›‹dotted*› ‹label›‹dotted*› ‹ipv4› ‹ipv4› [‹ipv6›] [‹ipv6›] localhost ‹drive?›
label:     a B a-b - a_b %41 %2e 1a 0xg ‹coded› LOCALHOST ‹part› ‹piece›
coded:     xn-- xn--a xn--bcher-kva XN--p1ai xn--r8jz45g xn--a-‹hex›‹hex›a xn--‹hex*›‹hex*› xn--‹label›-‹hex*›
dotted:    .‹label› .
ipv4:      ‹part› ‹part›.‹part› ‹part›.‹part›.‹part›‹dotted?› ‹part›.‹part›.‹part›.‹part›‹dotted?›
part:      0 1 1 127 255 256 010 08 0x 0X7f 0x100 65535 16777216 4294967295 4294967296 ‹digits›
ipv6:      ::‹groups?› ‹groups›::‹groups?› ‹four›:‹four› ‹four›:‹four› ::‹colon*›‹quad› ‹four›:‹colon›‹colon›‹quad›
groups:    ‹colon*›‹group›
four:      ‹colon›‹colon›‹colon›‹group›
colon:     ‹group›:
group:     0 0 0 1 10 00 ffff ‹hex›‹hex*›
quad:      1.2.3.4 0.0.0.0 1.‹part›.3.‹part›
port:      80 443 21 0 080 8080 65535 65536 ‹digits?›
path:      ‹step*›
pathname:  ‹segment?›‹step*›
step:      /‹segment?› /‹segment› ‹slash›‹segment›
slash:     / / / \
segment:   a b . .. .. %2e .%2E ... ‹drive› ‹piece›‹piece*›
drive:     C: c| C:a
ends:      ‹search?›‹hash?›
search:    ?‹pairs›
hash:      #‹piece*›
pairs:     ‹pair?› ‹pair›&‹pairs› ‹pair›&‹pairs›
pair:      ‹key›=‹piece*› ‹key›=‹key› ‹key›
key:       a a b + ‹piece*›
piece:     a b Z 1 ‹_› + % %20 %‹hex›‹hex› %c3%a9 %F0%9F%98 %ef%bb%bf ‹mark› ‹mark› ‹odd›
noise:     ‹mark› ‹odd› ‹digit› ‹_› ‹#9› / \ : @ ? # . % [ ]
`);

const SETTERS = "href protocol username password host hostname port pathname search hash".split(" ");

function partsOf(url: URL): unknown[] {
  const { href, origin, protocol, username, password, host, hostname, port, pathname, search, hash } = url;
  return [href, origin, protocol, username, password, host, hostname, port, pathname, search, hash];
}

export const urls: Parser = {
  /** A URL alone, with a base, or with one or two setters and their values. */
  input(random) {
    const form = random.below(4);
    if (form === 0) return [grammar.mutant(random, "absolute")];
    if (form === 1) return [grammar.mutant(random, "href"), grammar.text(random, "base")];
    const setters = Array.from({ length: form - 1 }, () => random.pick(SETTERS));
    return [grammar.text(random, "base"), ...setters.flatMap((setter) => [setter, grammar.mutant(random, setter)])];
  },

  result(input) {
    if (input.length < 3) return partsOf(new URL(input[0], input[1]));
    const url = new URL(input[0]);
    for (let at = 1; at < input.length; at += 2) Object.assign(url, { [input[at]]: input[at + 1] });
    return partsOf(url);
  },
};

export const queries: Parser = {
  input: (random) => [grammar.mutant(random, "search"), grammar.text(random, "key"), grammar.text(random, "key")],

  result([text, key, value]) {
    const url = new URL(`http://h/${text}`);
    const results = [new URLSearchParams(text), url.searchParams].map((pairs) => {
      const states: unknown[] = [[...pairs], pairs.getAll(key), pairs.has(key, value)];
      pairs.append(value, key);
      pairs.sort();
      states.push(`${pairs}`);
      pairs.set(key, value);
      states.push(`${pairs}`);
      pairs.delete(value);
      return [...states, `${pairs}`];
    });
    return [results, url.href];
  },
};
