// The `$` patterns in the replacement of `replace` and `replaceAll`.

/** `captures` begins with the match itself, which lies at `start`. `groups` holds the named ones, if there are any. */
export function substituted(template: string, text: string, start: number, captures: Value[], groups: Value): string {
  let result = "";
  let copied = 0;
  for (let at = $indexOf(template, "$", 0); at >= 0 && at + 1 < template.length; at = $indexOf(template, "$", copied)) {
    const sign = template[at + 1];
    const digits = digitsOfGroup(template, at + 1, captures.length);
    const nameEnd = sign === "<" && groups !== undefined ? $indexOf(template, ">", at) : -1;
    result += $substring(template, copied, at);
    copied = at + 2;
    if (sign === "&") result += captures[0];
    else if (sign === "`") result += $substring(text, 0, start);
    else if (sign === "'") result += $substring(text, $min(start + captures[0].length, text.length), text.length);
    else if (digits > 0) result += captures[+$substring(template, at + 1, (copied = at + 1 + digits))] ?? "";
    else if (nameEnd >= 0) result += textOfGroup(groups[$substring(template, at + 2, (copied = nameEnd + 1) - 1)]);
    else result += sign === "$" ? "$" : `$${sign}`;
  }
  return result + $substring(template, copied, template.length);
}

/** How many digits from there name a group: two, one or none. */
function digitsOfGroup(template: string, start: number, limit: number): number {
  const first = $charCodeAt(template, start) - 0x30;
  const second = start + 1 < template.length ? $charCodeAt(template, start + 1) - 0x30 : -1;
  if (first < 0 || first > 9) return 0;
  if (second >= 0 && second <= 9 && 10 * first + second < limit) return first + second > 0 ? 2 : 0;
  return first > 0 && first < limit ? 1 : 0;
}

function textOfGroup(value: Value): string {
  return value === undefined ? "" : `${value}`;
}
