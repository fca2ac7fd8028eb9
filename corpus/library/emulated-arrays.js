// Typed arrays of big integers and of 16-bit floats, and those on buffers that shrink or are detached.
const attempt = (f) => {
  try {
    return String(f());
  } catch (error) {
    return error.constructor.name;
  }
};

const signed = new BigInt64Array([1n, -2n, 2n ** 63n, "7", true]);
const unsigned = new BigUint64Array(signed.buffer, 8, 2);
unsigned[1]++;
console.log(signed.join(), unsigned.join(), signed.length, signed.byteLength, Object.keys(unsigned).join());
console.log(signed.toSorted().join(), signed.map((x) => x * 3n).join(), signed.subarray(3).byteOffset);
console.log(attempt(() => (signed[0] = 1)), attempt(() => new Int32Array(signed)), attempt(() => signed.fill(1)));
console.log(signed instanceof BigInt64Array, Object.prototype.toString.call(unsigned), 5 in signed, signed["-0"]);

const halves = Float16Array.of(1.337, 65520, -0, 2 ** -25, NaN, 0.1);
console.log([...halves].join(), new Uint16Array(halves.buffer, 0, 4).join(), halves.indexOf(0), halves.includes(NaN));

class Wide extends BigUint64Array {}
console.log(new Wide(3).filter(() => true) instanceof Wide, Wide.from([1n]).with(0, -1n)[0]);

const elastic = new ArrayBuffer(4, { maxByteLength: 12 });
const tracking = new Uint16Array(elastic);
const fixed = new Uint8Array(elastic, 1, 3).fill(9);
const tail = tracking.subarray(1);
for (const length of [10, 3, 4, 0]) {
  elastic.resize(length);
  const all = [tracking, fixed, tail].map((array) => `${array.length}:${attempt(() => array.join())}`);
  console.log(length, all.join(" "), attempt(() => new DataView(elastic, 1).byteLength));
}
elastic.resize(8);
const seen = [];
tracking.forEach((value) => seen.push(value, elastic.resize(2)));
console.log(seen.length, seen[6], attempt(() => elastic.resize(13)));

const first = new ArrayBuffer(4);
const onFirst = new Uint8Array(first).fill(5);
const second = first.transfer(6);
console.log(first.detached, onFirst.length, onFirst[0], new Uint8Array(second).join(), attempt(() => [...onFirst]));
