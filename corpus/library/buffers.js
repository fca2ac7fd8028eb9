// ArrayBuffer, DataView, and typed arrays that share a buffer.
const attempt = (f) => {
  try {
    return f();
  } catch (error) {
    return error.constructor.name;
  }
};

const buffer = new ArrayBuffer(16);
const bytes = new Uint8Array(buffer);
const words = new Uint32Array(buffer, 4, 2);
const doubles = new Float64Array(buffer);
words[0] = 0x01020304;
console.log(bytes[4], bytes[7], words.byteOffset, words.byteLength, words.buffer === buffer, buffer.byteLength);

// A store through one view is seen by a loop that reads another.
let sum = 0;
for (let i = 0; i < 5; i++) {
  sum += words[1];
  bytes[8] = i + 1;
}
console.log(sum);

// Any bits are a number.
for (let top = 0xfff0; top <= 0xffff; top++) {
  bytes.fill(0x11);
  new Uint16Array(buffer)[3] = top;
  new Uint16Array(buffer)[7] = top & 0x7fff;
  if (typeof [doubles[0], "text"][0] !== "number" || !Number.isNaN(doubles[1])) console.log("not NaN", top);
}

const own = new Int16Array([1, -2, 3, -4]);
const part = own.subarray(1).subarray(1, 2);
console.log(part.buffer === own.buffer, part.byteOffset, new Uint8Array(own.buffer).join(), own.buffer);
console.log(own.buffer.slice(2, -2), new ArrayBuffer(0), { deep: { view: new DataView(own.buffer, 2, 3) } });
console.log(new ArrayBuffer(101));
console.log(ArrayBuffer.isView(own), ArrayBuffer.isView(buffer), ArrayBuffer.isView(new DataView(buffer)));

const view = new DataView(new ArrayBuffer(12), 1);
for (const type of ["Int8", "Uint8", "Int16", "Uint16", "Int32", "Uint32", "Float16", "Float32", "Float64"]) {
  const row = [];
  for (const value of [-1.5, 65519.9, 65520, 2 ** -24, 2 ** -25, 1e-40, 4e38, -0, 3000000001]) {
    const set = { Int8: view.setInt8, Uint8: view.setUint8, Int16: view.setInt16, Uint16: view.setUint16 }[type];
    (set ?? view[`set${type}`]).call(view, 2, value, true);
    row.push(view[`get${type}`](2, true), view.getUint16(2));
  }
  console.log(type, row.join(" "));
}
view.setBigInt64(3, -2n);
console.log(view.getBigInt64(3), view.getBigUint64(3), view.getBigUint64(3, true));

console.log(
  [
    () => new Uint32Array(buffer, 1),
    () => new Uint32Array(new ArrayBuffer(5)),
    () => new Uint8Array(buffer, 17),
    () => new Uint8Array(buffer, 8, 9),
    () => new ArrayBuffer(-1),
    () => new DataView([]),
    () => new DataView(buffer, 17),
    () => view.getFloat64(4),
    () => view.setInt8(-1, 0),
    () => view.setBigInt64(0, 1),
  ]
    .map(attempt)
    .join(" "),
);
