// Natural numbers as digits, and back. Both ways split at a power of the radix, and so cost what a product does.

import { BASE, combined, divided, type Limbs, limbsOf, nearestNumber, product } from "./limbs.ts";
import { formatRadix } from "./number-formatting.ts";
import { digitAt } from "./number-parsing.ts";
import { repeated } from "./text.ts";

class Powers {
  declare $radix: number;
  /** How many digits a number holds. */
  $width = 0;
  /** The radix to the power of `$width << level`. */
  declare $all: Limbs[];

  constructor(radix: number) {
    let power = 1;
    for (; power * radix < BASE * BASE; power *= radix) this.$width++;
    this.$radix = radix;
    this.$all = [limbsOf(power)];
  }

  $at(level: number): Limbs {
    const all = this.$all;
    while (all.length <= level) $push(all, product(all[all.length - 1], all[all.length - 1]));
    return all[level];
  }

  /** For what lies below the power of the next level. */
  $text(limbs: Limbs, level: number): string {
    if (level < 0)
      return this.$radix === 10 ? `${nearestNumber(limbs)}` : formatRadix(nearestNumber(limbs), this.$radix);
    const { quotient, remainder } = divided(limbs, this.$at(level));
    const low = this.$text(remainder, level - 1);
    if (quotient.length === 0) return low;
    return this.$text(quotient, level - 1) + repeated("0", (this.$width << level) - low.length) + low;
  }

  $parse(digits: string, from: number, to: number): Limbs {
    if (to - from <= this.$width) {
      let number = 0;
      for (let i = from; i < to; i++) number = number * this.$radix + digitAt(digits, i);
      return limbsOf(number);
    }
    const level = 31 - $clz32((to - from - 1) / this.$width);
    const middle = to - (this.$width << level);
    return combined(product(this.$parse(digits, from, middle), this.$at(level)), 1, this.$parse(digits, middle, to), 0);
  }
}

export function digitsOf(limbs: Limbs, radix: number): string {
  const powers = new Powers(radix);
  let level = 0;
  while (2 * powers.$at(level).length - 2 < limbs.length) level++;
  return powers.$text(limbs, level);
}

export function parsedLimbs(digits: string, radix: number): Limbs {
  return new Powers(radix).$parse(digits, 0, digits.length);
}
