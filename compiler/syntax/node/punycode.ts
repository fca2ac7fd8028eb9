// The labels of a host that start with `xn--`, which spell other characters in Punycode (RFC 3492).

const DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789";

/** Letters that IDNA neither maps nor composes, and that run from left to right. Others would need its tables. */
function isPlain(text: string): boolean {
  return /^[\x21-\x7eßςー가-힣[[\p{Ll}\p{Lo}]&&[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}]&&\P{CWKCF}]]+$/v.test(
    text,
  );
}

function biasAfter(delta: number, length: number, isFirst: boolean): number {
  let [rest, bias] = [Math.floor(delta / (isFirst ? 700 : 2)), 0];
  for (rest += Math.floor(rest / length); rest > 455; bias += 36) rest = Math.floor(rest / 35);
  return bias + Math.floor((36 * rest) / (rest + 38));
}

function decoded(code: string): string | undefined {
  const cut = code.lastIndexOf("-");
  const letters = code.slice(0, Math.max(cut, 0)).split("");
  for (let at = cut + 1, point = 0x80, place = 0, bias = 72; at < code.length; place++) {
    let delta = 0;
    for (let weight = 1, level = 36; ; level += 36) {
      const digit = at < code.length ? DIGITS.indexOf(code[at++]) : -1;
      if (digit < 0) return undefined;
      delta += digit * weight;
      const threshold = Math.min(Math.max(level - bias, 1), 26);
      if (digit < threshold) break;
      weight *= 36 - threshold;
    }
    const length = letters.length + 1;
    bias = biasAfter(delta, length, place === 0);
    point += Math.floor((place + delta) / length);
    place = (place + delta) % length;
    if (!(point <= 0x10ffff)) return undefined;
    letters.splice(place, 0, String.fromCodePoint(point));
  }
  return letters.join("");
}

/** For a label in lower case. */
export function isValidLabel(label: string): boolean {
  if (!label.startsWith("xn--")) return true;
  const text = label.startsWith("xn--xn--") ? undefined : decoded(label.slice(4));
  if (text === undefined || /^[\0-\x7f]*$|[\x80-\xa0]/.test(text)) return false;
  return isPlain(text) || $stop("a URL whose host is Punycode for other than plain letters");
}
