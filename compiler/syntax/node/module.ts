// `node:module`.

/** The front end replaces a call of it with the `require` of the file that the call stands in. */
export function createRequire(): never {
  return $stop("`createRequire` under another name");
}
