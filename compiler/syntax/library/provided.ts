// What Node's modules give the library. The front end brings in a module if the program's text may need it.

class Provided {
  static $all: Value = null;
}

export function provide(name: string, value: Value): void {
  (Provided.$all ??= $newBareObject())[name] = value;
}

export function isProvided(name: string): boolean {
  return Provided.$all !== null && Provided.$all[name] !== undefined;
}

export function provided(name: string): Value {
  return isProvided(name) ? Provided.$all[name] : $unsupported(`\`${name}\`, by a way that the text does not show`);
}
