// Random text from a grammar, and its mutants.

export class Random {
  #state: number;

  /** Each input has a stream of its own, so that a run can start at any of them. */
  constructor(seed: number, index: number) {
    this.#state = scrambled(scrambled(seed) + index);
  }

  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return scrambled(this.#state) % limit;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }
}

function scrambled(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** From this depth on a rule takes its first choice, which must not lead back to it. */
const DEEPEST = 9;

/**
 * A rule is `name:` and its choices, with spaces between. In a choice, ‹name› is a rule, ‹name?› is it or nothing,
 * ‹name*› is it up to three times, and ‹#20› is a character by its code. Mutants are sprinkled with the rule `noise`.
 */
export class Grammar {
  #rules = new Map<string, string[]>();

  constructor(text: string) {
    let choices: string[] = [];
    for (const line of `${COMMON}${text}`.split("\n")) {
      const words = line.split(" ").filter((word) => word !== "");
      if (words.length > 0 && !line.startsWith(" ")) this.#rules.set(words.shift()!.slice(0, -1), (choices = []));
      choices.push(...words);
    }
  }

  text(random: Random, name: string, depth = 0): string {
    const choices = this.#rules.get(name)!;
    const [start, ...pieces] = (depth < DEEPEST ? random.pick(choices) : choices[0]).split("‹");
    let text = start;
    for (const piece of pieces) {
      const [reference, rest] = piece.split("›");
      text += this.#expanded(random, reference, depth + 1) + rest;
    }
    return text;
  }

  #expanded(random: Random, reference: string, depth: number): string {
    if (reference.startsWith("#")) return String.fromCodePoint(parseInt(reference.slice(1), 16));
    const most = reference.endsWith("*") ? 3 : reference.endsWith("?") ? 1 : 0;
    if (most === 0) return this.text(random, reference, depth);
    let text = "";
    for (let left = random.below(most + 1); left > 0; left--) text += this.text(random, reference.slice(0, -1), depth);
    return text;
  }

  /** Half are as the grammar has them. In the others, one or two short ranges are dropped, doubled or replaced. */
  mutant(random: Random, name: string): string {
    let text = this.text(random, name);
    for (let edits = random.pick([0, 0, 0, 1, 1, 2]); edits > 0; edits--) {
      const start = random.below(text.length + 1);
      const end = start + random.below(3);
      const [range, noise] = [text.slice(start, end), this.text(random, "noise")];
      text = text.slice(0, start) + random.pick(["", range + range, noise, noise + range]) + text.slice(end);
    }
    return text;
  }
}

const COMMON = `
_:       ‹#20›
digit:   0 1 2 3 4 5 6 7 8 9
digits:  ‹digit› ‹digit›‹digit*› ‹digit›‹digit*›‹digit*›‹digit*›
hex:     ‹digit› ‹digit› a b c d e f A D F
sign:    + -
space:   ‹_› ‹_› ‹#9› ‹#a› ‹#b› ‹#c› ‹#d› ‹#a0› ‹#1680› ‹#2003› ‹#2028› ‹#2029› ‹#202f› ‹#3000› ‹#feff›
odd:     ‹space› ‹#0› ‹#1› ‹#1f› ‹#7f› ‹#85› ‹#180e› ‹#200b› ‹#d83d› ‹#de00› ‹#fffd› ‹#1f600› ‹#131› ‹#212a› ‹#661› é
mark:    ! " # $ % & ' ( ) * + , - . / : ; < = > ? @ [ \\ ] ^ _ \` { | } ~
`;
