// Unicode's normalization forms, for `String.prototype.normalize`.

import { COMPATIBLE, COMPOSITES, EXCLUDED, MARKS } from "./normal-forms.ts";

const [SYLLABLES, SYLLABLE_COUNT] = [0xac00, 11172];
const [LEADS, LEAD_COUNT] = [0x1100, 19];
const [VOWELS, VOWEL_COUNT] = [0x1161, 21];
/** The first stands for no trailing consonant. */
const [TRAILS, TRAIL_COUNT] = [0x11a7, 28];

class Tables {
  canonical = new Map<string, string>();
  compatible = new Map<string, string>();
  /** By the full decomposition. */
  composites = new Map<string, string>();
  ranks = new Map<string, number>();

  constructor() {
    eachEntry(COMPOSITES + EXCLUDED, (character, parts) => this.canonical.set(character, parts));
    eachEntry(COMPOSITES, (character, parts) => this.composites.set(parts, character));
    eachEntry(COMPATIBLE, (character, parts) => this.compatible.set(character, parts));
    eachEntry(MARKS, (character, rank) => this.ranks.set(character, rank.charCodeAt(0)));
  }

  rank(character: string): number {
    return this.ranks.get(character) ?? 0;
  }
}

let made: Tables | undefined;

function eachEntry(table: string, visit: (character: string, value: string) => void): void {
  for (const entry of table.trim().split(/\s+/)) {
    const characters = entry.split(".").map((point) => String.fromCodePoint(parseInt(point, 36)));
    visit(characters[0], characters.slice(1).join(""));
  }
}

function jamoOf(character: string): string {
  const index = character.charCodeAt(0) - SYLLABLES;
  if (index < 0 || index >= SYLLABLE_COUNT) return character;
  const [pair, trail] = [Math.floor(index / TRAIL_COUNT), index % TRAIL_COUNT];
  const start = String.fromCharCode(LEADS + Math.floor(pair / VOWEL_COUNT), VOWELS + (pair % VOWEL_COUNT));
  return trail === 0 ? start : start + String.fromCharCode(TRAILS + trail);
}

function syllableOf(first: number, second: number): string | undefined {
  const [lead, vowel, index, trail] = [first - LEADS, second - VOWELS, first - SYLLABLES, second - TRAILS];
  if (lead >= 0 && lead < LEAD_COUNT && vowel >= 0 && vowel < VOWEL_COUNT) {
    return String.fromCharCode(SYLLABLES + (lead * VOWEL_COUNT + vowel) * TRAIL_COUNT);
  }
  const takesTrail = index >= 0 && index < SYLLABLE_COUNT && index % TRAIL_COUNT === 0;
  return takesTrail && trail > 0 && trail < TRAIL_COUNT ? String.fromCharCode(first + trail) : undefined;
}

function decomposed(text: string, isCompatible: boolean, tables: Tables): string[] {
  const result: string[] = [];
  let marks: string[] = [];
  const endMarks = (): void => {
    for (const mark of marks.sort((a, b) => tables.rank(a) - tables.rank(b))) result.push(mark);
    marks = [];
  };
  for (const character of text) {
    const wider = isCompatible ? tables.compatible.get(character) : undefined;
    for (const part of wider ?? tables.canonical.get(character) ?? jamoOf(character)) {
      if (tables.rank(part) === 0 && marks.length > 0) endMarks();
      (tables.rank(part) === 0 ? result : marks).push(part);
    }
  }
  endMarks();
  return result;
}

function composed(characters: string[], tables: Tables): string[] {
  const result: string[] = [];
  let starter = -1;
  for (const character of characters) {
    const isBlocked = starter < result.length - 1 && tables.rank(result[result.length - 1]) >= tables.rank(character);
    const base = starter < 0 || isBlocked ? "" : result[starter];
    const composite =
      tables.composites.get((tables.canonical.get(base) ?? base) + character) ??
      syllableOf(base.charCodeAt(0), character.charCodeAt(0));
    if (composite !== undefined) {
      result[starter] = composite;
      continue;
    }
    if (tables.rank(character) === 0) starter = result.length;
    result.push(character);
  }
  return result;
}

export function normalized(text: string, isCompatible: boolean, composes: boolean): string {
  const tables = (made ??= new Tables());
  const characters = decomposed(text, isCompatible, tables);
  return (composes ? composed(characters, tables) : characters).join("");
}
