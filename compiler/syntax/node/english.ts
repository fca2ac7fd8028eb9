// What the parts of `Intl` share.

export function requireEnglish(locales: Value): void {
  const locale = Array.isArray(locales) ? locales[0] : locales;
  if (locale !== undefined && locale !== "en" && locale !== "en-US") $stop(`the locale ${locale}`);
}

/** Stops at an option that would be passed over. */
export function requireKnown(options: Value, known: string[]): void {
  const other = Object.keys(options).find((name) => options[name] !== undefined && !known.includes(name));
  if (other !== undefined) $stop(`the option \`${other}\` of \`Intl\``);
}

export function choice(options: Value, name: string, known: Value[]): Value {
  const value = options[name] ?? known[0];
  return known.includes(value) ? value : $stop(`\`${name}: ${value}\` as an option of \`Intl\``);
}
