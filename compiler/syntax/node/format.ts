// `util.format`.

import { inspect, numberText } from "./inspect.ts";

/** Whether the program has said how it becomes a string. */
function convertsItself(value: Value): boolean {
  if (typeof value[Symbol.toPrimitive] === "function" && !(value instanceof Date)) return true;
  const usual = [Object, Array, Error, Date, RegExp, Number, String, Boolean, Uint8Array];
  return typeof value.toString === "function" && usual.every((kind) => value.toString !== kind.prototype.toString);
}

function converted(letter: string, value: Value, options: Value): string {
  if (typeof value === "bigint" && "sdi".includes(letter)) return `${value}n`;
  switch (letter) {
    case "s":
      if (typeof value === "number") return numberText(value);
      if (typeof value !== "object" || value === null || convertsItself(value)) return String(value);
      return inspect(value, { ...options, depth: 0, colors: false });
    case "j":
      try {
        return `${JSON.stringify(value)}`;
      } catch (error) {
        if (error instanceof TypeError && /circular/i.test(error.message)) return "[Circular]";
        throw error;
      }
    case "O":
      return inspect(value, options);
    case "o":
      return inspect(value, { ...options, showHidden: typeof value === "object" && value !== null, depth: 4 });
    case "c":
      return "";
    default:
      if (typeof value === "symbol") return "NaN";
      return numberText(letter === "d" ? Number(value) : letter === "i" ? parseInt(value) : parseFloat(value));
  }
}

export function formatWithOptions(options: Value, ...values: Value[]): string {
  const parts: string[] = [];
  if (typeof values[0] === "string" && values.length > 1) {
    const pattern: string = values.shift();
    let text = "";
    for (let i = 0; i < pattern.length; i++) {
      const letter = pattern[i] === "%" ? (pattern[i + 1] ?? "") : "";
      const takesValue = letter !== "" && "sdifjoOc".includes(letter) && values.length > 0;
      text += takesValue ? converted(letter, values.shift(), options) : pattern[i];
      if (takesValue || letter === "%") i++;
    }
    parts.push(text);
  }
  for (const value of values) parts.push(typeof value === "string" ? value : inspect(value, options));
  return parts.join(" ");
}

export function format(...values: Value[]): string {
  return formatWithOptions({}, ...values);
}
