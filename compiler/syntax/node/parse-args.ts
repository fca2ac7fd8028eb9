// `util.parseArgs`.

import { coded, wrongType } from "./errors.ts";

interface Token {
  kind: string;
  name?: string;
  rawName?: string;
  index: number;
  value?: string;
  inlineValue?: boolean;
}

function refusal(reason: string, message: string): Value {
  return coded(new TypeError(message), `ERR_PARSE_ARGS_${reason}`);
}

function tokensOf(words: string[], options: Value): Token[] {
  const tokens: Token[] = [];
  const takesValue = (name: string): boolean => Object.hasOwn(options, name) && options[name].type === "string";
  for (let index = 0, hasEnded = false; index < words.length; index++) {
    const word = words[index];
    const addOption = (name: string, rawName: string, inline: string | undefined): void => {
      const takesNext = inline === undefined && takesValue(name) && index + 1 < words.length;
      const value = takesNext ? words[index + 1] : inline;
      tokens.push({
        kind: "option",
        name,
        rawName,
        index,
        value,
        inlineValue: value === undefined ? undefined : !takesNext,
      });
      if (takesNext) index++;
    };
    if (hasEnded || word[0] !== "-" || word === "-") {
      tokens.push({ kind: "positional", index, value: word });
    } else if (word === "--") {
      tokens.push({ kind: "option-terminator", index });
      hasEnded = true;
    } else if (word[1] === "-") {
      const sign = word.indexOf("=", 3);
      const rawName = sign < 0 ? word : word.slice(0, sign);
      addOption(rawName.slice(2), rawName, sign < 0 ? undefined : word.slice(sign + 1));
    } else {
      for (let at = 1; at < word.length; at++) {
        const name = Object.keys(options).find((each) => options[each].short === word[at]) ?? word[at];
        const takesRest = takesValue(name) && at + 1 < word.length;
        addOption(name, `-${word[at]}`, takesRest ? word.slice(at + 1) : undefined);
        if (takesRest) break;
      }
    }
  }
  return tokens;
}

function check({ name, rawName, value, inlineValue }: Token, option: Value, allowsPositionals: boolean): void {
  const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- "${rawName}"`;
  if (option === undefined)
    throw refusal("UNKNOWN_OPTION", `Unknown option '${rawName}'${allowsPositionals ? hint : ""}`);
  const names = `${option.short ? `-${option.short}, ` : ""}--${name}`;
  if (option.type === "string" && value === undefined)
    throw refusal("INVALID_OPTION_VALUE", `Option '${names} <value>' argument missing`);
  if (option.type === "boolean" && value !== undefined)
    throw refusal("INVALID_OPTION_VALUE", `Option '${names}' does not take an argument`);
  if (inlineValue === false && value!.length > 1 && value![0] === "-") {
    const example = rawName!.startsWith("--") ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
    const lines = [
      `Option '${rawName}' argument is ambiguous.`,
      `Did you forget to specify the option argument for '${rawName}'?`,
      `To specify an option argument starting with a dash use ${example}.`,
    ];
    throw refusal("INVALID_OPTION_VALUE", lines.join("\n"));
  }
}

export function parseArgs(config: Value = {}): Value {
  const { args = process.argv.slice(2), options = {}, strict = true, allowPositionals = !strict } = config;
  for (const [name, { type }] of Object.entries<Value>(options)) {
    if (type !== "string" && type !== "boolean") throw wrongType(`options.${name}.type`, "('string|boolean')", type);
  }
  const optionNamed = (name: string): Value => (Object.hasOwn(options, name) ? options[name] : undefined);
  const [tokens, values, positionals] = [tokensOf(args, options), Object.create(null), [] as Value[]];
  for (const token of tokens) {
    if (token.kind === "positional" && !allowPositionals) {
      throw refusal(
        "UNEXPECTED_POSITIONAL",
        `Unexpected argument '${token.value}'. This command does not take positional arguments`,
      );
    }
    if (token.kind === "positional") positionals.push(token.value);
    if (token.kind !== "option") continue;
    const mayNegate = config.allowNegative && token.name!.startsWith("no-") && token.value === undefined;
    const isNegated = mayNegate && (!strict || optionNamed(token.name!.slice(3))?.type === "boolean");
    const name = isNegated ? (token.name = token.name!.slice(3)) : token.name!;
    if (strict) check(token, optionNamed(name), allowPositionals);
    const value = token.value ?? !isNegated;
    values[name] = optionNamed(name)?.multiple ? [...(values[name] ?? []), value] : value;
  }
  for (const name of Object.keys(options)) {
    if (options[name].default !== undefined) values[name] ??= options[name].default;
  }
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
}
