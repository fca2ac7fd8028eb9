// Methods that are called on what they were not made for.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const outcome = (call) => { try { return typeof call(); } catch (error) { return error.name; } };
const same = (x) => x;
function borrowed(owner, names, receivers) {
  const outcomes = (name) => receivers.map((receiver) => outcome(() => owner[name].call(receiver, same, 0)));
  return [...new Set(names.flatMap(outcomes))].join();
}
const strangers = [undefined, 1, "text", {}, [1, 2], { length: 1, 0: 1 }];
const iterators = [[1].keys(), new Map([[1, 2]]).keys(), new Set([1]).keys()];
class Bag extends Set {
  sizeOf() { return super.size; }
}

table("brand",
  () => borrowed(new Map(), ["get", "has", "set", "delete", "clear", "forEach", "keys", "values", "entries"], [...strangers, new Set()]),
  () => borrowed(new Set(), ["has", "add", "delete", "clear", "forEach", "keys", "values", "entries"], [...strangers, new Map()]),
  () => borrowed(new Int8Array(0), [
    "set", "fill", "copyWithin", "reverse", "sort", "subarray", "slice", "toReversed", "toSorted", "with", "at", "includes", "indexOf",
    "lastIndexOf", "find", "findLast", "findIndex", "findLastIndex", "every", "some", "forEach", "map", "filter", "reduce", "reduceRight",
    "keys", "values", "entries", "join"], strangers),
  () => iterators.map((owner) => iterators.map((receiver) => outcome(() => owner.next.call(receiver))).join()),
  () => borrowed(iterators[0], ["next"], strangers), () => new Bag().sizeOf.call(new Map()), () => new Set().has.call(new Bag([1]), 1),
  () => new Int8Array(0).fill.call(new Float64Array(1), 0.5), () => new Int8Array(0).toString.call([1, 2]),
  () => new Error().toString.call("text"), () => new Error().toString.call({ message: "m" }), () => Error.captureStackTrace(1),
  () => Int8Array.of.call(Array, 1), () => Int8Array.from.call(undefined, []), () => Int8Array.of.call(Float32Array, 0.5),
  () => Array.of.call(undefined, 1), () => performance.now.call({}), () => process.stdout.write.call(undefined, "lost"),
  () => process.stderr.write.call(process.stdout, "to standard output\n"));
