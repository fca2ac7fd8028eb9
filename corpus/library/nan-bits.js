// A copy between typed arrays of one kind keeps the bits of a NaN.
const kinds = [
  [Float16Array, Uint16Array, [0x7e01, 0xfe55, 0x3c00]],
  [Float32Array, Uint32Array, [0x7fc00001, 0xffc05555, 0x3f800000]],
  [Float64Array, Uint32Array, [1, 0x7ff80000, 0x5555, 0xfff80001, 0, 0x3ff00000]],
];
for (const [Floats, Bits, bits] of kinds) {
  const show = (floats) => Array.from(new Bits(floats.buffer), (word) => word.toString(16)).join(" ");
  for (const options of [undefined, { maxByteLength: 64 }]) {
    const blank = () => new Floats(new ArrayBuffer(4 * Floats.BYTES_PER_ELEMENT, options));
    const [source, target] = [blank(), blank()];
    new Bits(source.buffer).set(bits);
    target.set(source.subarray(0, 3), 1);
    console.log(Floats.name, show(target), "|", show(new Floats(source)));
    // Node's own `slice` loses them there.
    if (Floats !== Float16Array || options === undefined) console.log(show(source.slice(1)));
    target.set(target.subarray(1));
    console.log(show(target), "|", show(source.copyWithin(1, 0)));
  }
}
