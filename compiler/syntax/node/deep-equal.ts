// The comparison of `assert.deepEqual` and `util.isDeepStrictEqual`.

function keysOf(object: Value, isStrict: boolean): Value[] {
  const symbols = isStrict ? $symbolsOf(object) : [];
  return [...Object.keys(object), ...symbols];
}

/** `open` has the pairs that are being compared, which count as equal inside themselves. */
export function isDeepEqual(a: Value, b: Value, isStrict: boolean, open: Value[][] = []): boolean {
  const [aIsObject, bIsObject] = [a, b].map((it) => typeof it === "object" && it !== null);
  if (!aIsObject || !bIsObject) return Object.is(a, b) || (!isStrict && !aIsObject && !bIsObject && a == b);
  if (a === b || open.some(([first, second]) => first === a && second === b)) return true;
  const [[kind, aInside], [otherKind, bInside]] = [$peek(a), $peek(b)];
  const describe = Object.prototype.toString;
  if (describe.call(a) !== describe.call(b) || (isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)))
    return false;
  const same = (x: Value, y: Value): boolean => isDeepEqual(x, y, isStrict, [...open, [a, b]]);
  if (
    kind !== otherKind
      ? kind !== "Proxy" && otherKind !== "Proxy"
      : !hasSameContents(kind, a, b, aInside, bInside, same)
  )
    return false;
  const [keys, others] = [keysOf(a, isStrict), keysOf(b, isStrict)];
  return (
    keys.length === others.length &&
    keys.every((key) => Object.prototype.propertyIsEnumerable.call(b, key) && same(a[key], b[key]))
  );
}

function hasSameContents(kind: string, a: Value, b: Value, aInside: Value, bInside: Value, same: Callback): boolean {
  switch (kind) {
    case "Array":
      return a.length === b.length;
    case "Date":
      return Object.is(a.getTime(), b.getTime());
    case "RegExp":
      return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
    case "Error":
      return ["message", "name", "cause", "errors"].every((key) => same(a[key], b[key]));
    case "Boxed":
      return Object.is(aInside, bInside);
    case "ArrayBuffer":
      return same(aInside.subarray(0, a.byteLength), bInside.subarray(0, b.byteLength));
    case "DataView":
      return same(...[a, b].map((it) => new Uint8Array(it.buffer, it.byteOffset, it.byteLength)));
    case "Set":
    case "Map":
      return a.size === b.size && pairsOff(kind === "Map", a, b, same);
    default:
      return kind !== "WeakCollection" && kind !== "Promise";
  }
}

/** Whether each entry of one collection has its own equal in the other. */
function pairsOff(isMap: boolean, a: Value, b: Value, same: Callback): boolean {
  const isShared = (other: Value, [key, value]: Value[]): boolean =>
    other.has(key) && (!isMap || same(value, other.get(key)));
  const left = [...b.entries()].filter((entry) => !isShared(a, entry));
  return [...a.entries()].every((entry) => {
    if (isShared(b, entry)) return true;
    const index = left.findIndex((other) => same(entry, other));
    return index >= 0 && left.splice(index, 1).length > 0;
  });
}
