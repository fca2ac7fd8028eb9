// `util.inspect`. Unlike the runtime's printer it takes options, and may run the program's code.

import { counted, fitsLine, inColumns, quoted } from "./inspect-layout.ts";

export const inspectCustom: unique symbol = Symbol.for("nodejs.util.inspect.custom");

export const COLORS: Record<string, number[]> = {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
  gray: [90, 39],
  grey: [90, 39],
  bgGray: [100, 49],
  bgGrey: [100, 49],
  ...Object.fromEntries(
    ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"].flatMap((name, index) => [
      [name.toLowerCase(), [30 + index, 39]],
      [`${name.toLowerCase()}Bright`, [90 + index, 39]],
      [`bg${name}`, [40 + index, 49]],
      [`bg${name}Bright`, [100 + index, 49]],
    ]),
  ),
};

const STYLES: Record<string, string> = {
  special: "cyan",
  number: "yellow",
  bigint: "yellow",
  boolean: "yellow",
  undefined: "grey",
  null: "bold",
  string: "green",
  symbol: "green",
  date: "magenta",
  regexp: "red",
  module: "underline",
};

const DEFAULTS = {
  showHidden: false,
  depth: 2 as number | null,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100 as number | null,
  maxStringLength: 10000 as number | null,
  breakLength: 80,
  compact: 3 as number | boolean,
  sorted: false as Value,
  getters: false,
  numericSeparator: false,
};

/** What is shown of an object besides its properties. */
interface Frame {
  base?: string;
  opening?: string;
  isList?: boolean;
  /** It has none if it is empty. */
  items?: () => string[];
}

export function numberText(number: number): string {
  return Object.is(number, -0) ? "-0" : `${number}`;
}

/** The name of the nearest constructor that it is an instance of, or `null`. */
function classOf(object: Value): string | null {
  for (let holder = object; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const maker = Object.getOwnPropertyDescriptor(holder, "constructor")?.value;
    if (typeof maker === "function" && maker.name !== "" && maker.prototype && object instanceof maker)
      return `${maker.name}`;
  }
  const prototype = Object.getPrototypeOf(object);
  return prototype === null ? null : `Object <${inspect(prototype, { depth: -1 })}>`;
}

class Inspector {
  options: typeof DEFAULTS;
  #open: Value[] = [];
  #circular: Value[] = [];
  #indentation = 0;
  #latestDepth = 0;

  constructor(options: Value) {
    this.options = { ...DEFAULTS, ...options };
    if (
      this.options.showHidden ||
      this.options.showProxy ||
      this.options.numericSeparator ||
      this.options.compact === true
    ) {
      $stop("`inspect` with `showHidden`, `showProxy`, `numericSeparator` or `compact: true`");
    }
  }

  #styled = (text: string, style: string): string => {
    const color = this.options.colors ? COLORS[STYLES[style]] : undefined;
    return color === undefined ? text : `\x1b[${color[0]}m${text}\x1b[${color[1]}m`;
  };

  #newLine(): string {
    return `\n${" ".repeat(this.#indentation)}`;
  }

  #inner(value: Value): string {
    this.#indentation += 2;
    const text = this.show(value);
    this.#indentation -= 2;
    return text;
  }

  show(given: Value): string {
    if (typeof given === "string") return this.#string(given);
    if (typeof given === "number") return this.#styled(numberText(given), "number");
    if (typeof given === "bigint") return this.#styled(`${given}n`, "bigint");
    if (given === null || (typeof given !== "object" && typeof given !== "function")) {
      return this.#styled(String(given), given === null ? "null" : typeof given);
    }
    let value = given;
    while (value !== null && $peek(value)[0] === "Proxy") value = $peek(value)[1];
    if (value === null) return this.#styled("<Revoked Proxy>", "special");
    const hook = this.options.customInspect ? value[inspectCustom] : undefined;
    if (typeof hook === "function" && hook !== inspect && value.constructor?.prototype !== value) {
      const depth = this.options.depth === null ? null : this.options.depth - this.#open.length;
      const result = hook.call(given, depth, { ...this.options, stylize: this.#styled }, inspect);
      if (result !== given)
        return typeof result === "object" ? this.show(result) : `${result}`.replaceAll("\n", this.#newLine());
    }
    if (!this.#open.includes(value)) return this.#object(value);
    if (!this.#circular.includes(value)) this.#circular.push(value);
    return this.#styled(`[Circular *${this.#circular.indexOf(value) + 1}]`, "special");
  }

  #string(whole: string): string {
    const text = whole.slice(0, this.options.maxStringLength ?? undefined);
    const rest = text.length < whole.length ? `... ${counted(whole.length - text.length, "more character")}` : "";
    const isLong = text.length > 16 && text.length > this.options.breakLength - this.#indentation - 4;
    const lines = isLong ? text.split("\n").map((line, i, all) => (i < all.length - 1 ? `${line}\n` : line)) : [text];
    const shown = lines.filter((line) => line !== "" || !isLong).map((line) => this.#styled(quoted(line), "string"));
    return shown.join(` +${this.#newLine()}  `) + rest;
  }

  #object(value: Value): string {
    const [kind, ...inside] = $peek(value);
    const name = classOf(value);
    const ownTag = value[Symbol.toStringTag];
    const isTagShown =
      typeof ownTag === "string" && !Object.prototype.propertyIsEnumerable.call(value, Symbol.toStringTag);
    const tag = isTagShown && !(name ?? kind).includes(ownTag) ? ` [${ownTag}]` : "";
    const title = (size = ""): string => (name === null ? `[${kind}${size}: null prototype]` : name + size) + tag;
    let keys = this.#keysOf(value, kind, inside[0]);
    const frame = this.#frame(value, value instanceof Error && kind === "Object" ? "Error" : kind, inside, name, title);
    if (frame.base !== undefined && value instanceof Error) {
      const unlisted = ["cause", "errors"].filter((key) => Object.hasOwn(value, key) && !keys.includes(key));
      const isRepeated = (key: Value): boolean =>
        ["name", "message", "stack"].includes(key) && frame.base!.includes(value[key as "name"]);
      keys = [...keys.filter((key) => !isRepeated(key)), ...unlisted];
    }
    const [opening, closing] = [(frame.opening ?? "") + (frame.isList ? "[" : "{"), frame.isList ? "]" : "}"];
    if (keys.length === 0 && frame.items === undefined) return frame.base ?? opening + closing;
    const depth = this.#open.length;
    if (depth > (this.options.depth ?? Infinity)) {
      return kind === "RegExp" ? frame.base! : this.#styled(name === null ? title() : `[${title()}]`, "special");
    }

    this.#open.push(value);
    this.#latestDepth = depth;
    const items = frame.items?.() ?? [];
    const properties = keys.map((key) => `${this.#key(value, key)}: ${this.#property(value, key)}`);
    const { sorted } = this.options;
    const order = (lines: string[]): string[] => (sorted ? lines.sort(sorted === true ? undefined : sorted) : lines);
    const entries = frame.isList ? [...items, ...order(properties)] : order([...items, ...properties]);
    this.#open.pop();
    const reference = this.#circular.includes(value)
      ? this.#styled(`<ref *${this.#circular.indexOf(value) + 1}>`, "special")
      : "";
    const base = [reference, frame.base ?? ""].filter((part) => part !== "").join(" ");
    return this.#arranged(base, opening, entries, closing, frame.isList ? value : undefined);
  }

  #arranged(base: string, opening: string, entries: string[], closing: string, list: Value): string {
    const { compact, maxArrayLength } = this.options;
    const head = base === "" ? opening : `${base} ${opening}`;
    let rows = entries;
    if (compact && list !== undefined && entries.length > 6) {
      const isNumeric = entries.every((_, index) => typeof list[index] === "number" || typeof list[index] === "bigint");
      rows = inColumns(
        entries,
        entries.length > (maxArrayLength ?? Infinity),
        isNumeric,
        this.options,
        this.#indentation,
      );
    }
    const used = entries.length + this.#indentation + opening.length + base.length + 10;
    const isShallow = this.#latestDepth - this.#open.length < +compact;
    if (
      isShallow &&
      rows === entries &&
      fitsLine(entries, used, base, this.options) &&
      !entries.some((it) => it.includes("\n"))
    ) {
      return `${head} ${entries.join(", ")} ${closing}`;
    }
    return `${head}${this.#newLine()}  ${rows.join(`,${this.#newLine()}  `)}${this.#newLine()}${closing}`;
  }

  #keysOf(value: Value, kind: string, inside: Value): Value[] {
    if (kind === "Opaque" && !inside.endsWith("Generator")) $stop(`printing a ${inside}`);
    const isIndexed =
      ["Array", "TypedArray", "Arguments"].includes(kind) || (kind === "Boxed" && typeof inside === "string");
    const names = Object.keys(value).filter((key) => !isIndexed || `${+key >>> 0}` !== key);
    // The other keys of a function are not all there to be listed.
    const symbols = typeof value === "function" ? [] : $symbolsOf(value);
    return [...names, ...symbols];
  }

  #frame(value: Value, kind: string, inside: Value[], name: string | null, title: (size?: string) => string): Frame {
    const prefix = (usual: string): string => (title() === usual ? "" : `${title()} `);
    const listed = (size: number, items: () => string[]): Frame => ({
      opening: `${title(`(${size})`)} `,
      items: size > 0 ? items : undefined,
    });
    switch (kind) {
      case "Array":
      case "TypedArray":
      case "Arguments": {
        const frame = { ...listed(value.length, () => this.#elements(value)), isList: true };
        return kind === "Arguments"
          ? { ...frame, opening: "[Arguments] " }
          : title() === "Array"
            ? { ...frame, opening: "" }
            : frame;
      }
      case "Set":
        return listed(value.size, () => this.#limited([...value], (member) => this.#inner(member)));
      case "Map":
        return listed(value.size, () =>
          this.#limited([...value], ([key, held]) => `${this.#inner(key)} => ${this.#inner(held)}`),
        );
      case "Function":
        return {
          base: this.#styled(`[${name ?? "Function"}${value.name ? `: ${value.name}` : " (anonymous)"}]`, "special"),
        };
      case "Class": {
        const parent = Object.getPrototypeOf(value)?.name;
        const own = (Object.hasOwn(value, "name") && value.name) || "(anonymous)";
        return { base: this.#styled(`[class ${own}${parent ? ` extends ${parent}` : ""}]`, "special") };
      }
      case "RegExp":
        return { base: this.#styled(prefix(kind) + RegExp.prototype.toString.call(value), "regexp") };
      case "Date":
        return {
          base: this.#styled(
            prefix(kind) + (Number.isNaN(value.getTime()) ? "Invalid Date" : value.toISOString()),
            "date",
          ),
        };
      case "Error": {
        const own = `${value.name ?? "Error"}`;
        const label = name === null || !own.endsWith("Error") ? own : name.includes(own) ? name : `${name} [${own}]`;
        return { base: `[${value.message ? `${label}: ${value.message}` : label}]`.replaceAll("\n", this.#newLine()) };
      }
      case "Boxed": {
        const type = typeof inside[0];
        const usual = type[0].toUpperCase() + type.slice(1).replace("gint", "gInt");
        return { base: this.#styled(`[${usual}${name === usual ? "" : ` (${name})`}: ${inspect(inside[0])}]`, type) };
      }
      default:
        return { opening: prefix("Object"), items: this.#contents(value, kind, inside) };
    }
  }

  #contents(value: Value, kind: string, inside: Value[]): (() => string[]) | undefined {
    const special = (text: string): string => this.#styled(text, "special");
    const fields = (...names: string[]): string[] => names.map((name) => `[${name}]: ${this.#inner(value[name])}`);
    switch (kind) {
      case "Promise":
        return () => [
          inside[0] === 0
            ? special("<pending>")
            : (inside[0] === 2 ? `${special("<rejected>")} ` : "") + this.#inner(inside[1]),
        ];
      case "WeakCollection":
        return () => [special("<items unknown>")];
      case "WeakRef":
        return () => [this.#inner(inside[0])];
      case "DataView":
        return () => fields("byteLength", "byteOffset", "buffer");
      case "ArrayBuffer":
        return () => {
          if (value.detached) return [special("(detached)"), ...fields("byteLength")];
          const hex = this.#limited(
            inside[0].subarray(0, value.byteLength),
            (byte) => byte.toString(16).padStart(2, "0"),
            "more byte",
          );
          return [`${special("[Uint8Contents]")}: <${hex.join(" ")}>`, ...fields("byteLength")];
        };
      default:
        return undefined;
    }
  }

  #limited(all: ArrayLike<Value>, show: (item: Value) => string, noun = "more item"): string[] {
    const shown = Array.from({ length: Math.min(all.length, this.options.maxArrayLength ?? Infinity) }, (_, i) =>
      show(all[i]),
    );
    return shown.length < all.length ? [...shown, `... ${counted(all.length - shown.length, noun)}`] : shown;
  }

  #elements(list: Value): string[] {
    const items: string[] = [];
    let index = 0;
    while (index < list.length && items.length < (this.options.maxArrayLength ?? Infinity)) {
      if (Object.hasOwn(list, index)) items.push(this.#property(list, index++));
      else {
        const next = Math.min(Number(Object.keys(list).find((key) => +key > index) ?? Infinity), list.length);
        items.push(this.#styled(`<${counted(next - index, "empty item")}>`, "undefined"));
        index = next;
      }
    }
    return index < list.length ? [...items, `... ${counted(list.length - index, "more item")}`] : items;
  }

  #key(owner: Value, key: Value): string {
    if (typeof key === "symbol") return this.#styled(String(key), "symbol");
    if (!Object.prototype.propertyIsEnumerable.call(owner, key)) return `[${key}]`;
    return key === "__proto__"
      ? "['__proto__']"
      : /^[A-Za-z_]\w*$/.test(key)
        ? key
        : this.#styled(quoted(key), "string");
  }

  #property(owner: Value, key: Value): string {
    const { value, get, set } = Object.getOwnPropertyDescriptor(owner, key)!;
    if (get === undefined && set === undefined) return this.#inner(value);
    const label = get === undefined ? "Setter" : set === undefined ? "Getter" : "Getter/Setter";
    return this.options.getters && get !== undefined
      ? `[${label}: ${this.#inner(get.call(owner))}]`
      : this.#styled(`[${label}]`, "special");
  }
}

function inspectValue(value: Value, options?: Value, depth?: number | null, colors?: boolean): string {
  const positional = { ...(depth === undefined ? {} : { depth }), colors: !!colors };
  return new Inspector(typeof options === "object" ? options : { ...positional, showHidden: !!options }).show(value);
}

export const inspect: Value = Object.assign(inspectValue, {
  custom: inspectCustom,
  defaultOptions: DEFAULTS,
  colors: COLORS,
  styles: STYLES,
});
