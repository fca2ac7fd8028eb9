// How `inspect` arranges what it has made of an object's entries, and how it quotes.

export interface Layout {
  breakLength: number;
  compact: number | boolean;
}

const ESCAPES: Record<string, string> = {
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\f": "\\f",
  "\r": "\\r",
  "\\": "\\\\",
  "'": "\\'",
};

export function withoutColors(text: string): string {
  return text.includes("\x1b") ? text.replace(/\x1b\[[\d;?]*[A-Za-z]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g, "") : text;
}

function isWide(point: number): boolean {
  const ranges = [
    0x1100, 0x115f, 0x2e80, 0x303e, 0x3041, 0xa4cf, 0xac00, 0xd7a3, 0xf900, 0xfaff, 0xfe30, 0xfe6f, 0xff01, 0xff60,
    0xffe0, 0xffe6, 0x1f300, 0x1f64f, 0x1f680, 0x1f6ff, 0x1f900, 0x1faff, 0x20000, 0x3fffd,
  ];
  const isEmoji = [0x2705, 0x274c, 0x2728, 0x2b50, 0x26a1, 0x2757, 0x2753].includes(point);
  return isEmoji || ranges.some((start, index) => index % 2 === 0 && point >= start && point <= ranges[index + 1]);
}

/** In the columns of a terminal. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of withoutColors(text)) {
    const point = character.codePointAt(0)!;
    const isSilent = point < 0x20 || (point >= 0x7f && point < 0xa0) || (point >= 0x300 && point < 0x370);
    if (isSilent || (point >= 0x200b && point <= 0x200f) || (point >= 0xfe00 && point <= 0xfe0f)) continue;
    width += point >= 0x1100 && isWide(point) ? 2 : 1;
  }
  return width;
}

export function quoted(text: string): string {
  const quote = !text.includes("'")
    ? "'"
    : !text.includes('"')
      ? '"'
      : text.includes("`") || text.includes("${")
        ? "'"
        : "`";
  let body = "";
  for (const character of text) {
    const point = character.codePointAt(0)!;
    const digits = (): string => point.toString(16).toUpperCase().padStart(2, "0");
    if (point < 0x20 || (point >= 0x7f && point < 0xa0)) body += ESCAPES[character] ?? `\\x${digits()}`;
    else if (point >= 0xd800 && point < 0xe000) body += `\\u${digits().toLowerCase()}`;
    else body += character === "\\" || character === quote ? ESCAPES[character] : character;
  }
  return quote + body + quote;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Short items of a long list, as the rows of a table that is about square. `hasRest` leaves out the last. */
export function inColumns(
  items: string[],
  hasRest: boolean,
  alignsRight: boolean,
  layout: Layout,
  indentation: number,
): string[] {
  const widths = items.slice(0, hasRest ? -1 : undefined).map((item) => widthOf(item) + 2);
  const total = widths.reduce((sum, width) => sum + width, 0);
  const widest = Math.max(...widths);
  if (widest * 3 + indentation >= layout.breakLength || (total / widest <= 5 && widest > 8)) return items;
  const evened = Math.max(widest - 3 - Math.sqrt(widest - total / items.length), 1);
  const square = Math.round(Math.sqrt(2.5 * evened * widths.length) / evened);
  const count = Math.min(square, Math.floor((layout.breakLength - indentation) / widest), +layout.compact * 4, 15);
  if (count <= 1) return items;
  const columns = Array.from({ length: count }, (_, column) =>
    Math.max(...widths.filter((_, i) => i % count === column)),
  );
  const rows: string[] = [];
  for (let start = 0; start < widths.length; start += count) {
    const cells = widths.slice(start, start + count).map((width, column, row) => {
      const [room, isLast] = [" ".repeat(columns[column] - width), column === row.length - 1];
      const cell = items[start + column] + (isLast ? "" : ", ");
      return alignsRight ? room + cell : isLast ? cell : cell + room;
    });
    rows.push(cells.join(""));
  }
  return hasRest ? [...rows, items.at(-1)!] : rows;
}

export function fitsLine(items: string[], used: number, base: string, layout: Layout): boolean {
  const length = items.reduce((sum, item) => sum + withoutColors(item).length + 1, used);
  return length <= layout.breakLength && !base.includes("\n");
}
