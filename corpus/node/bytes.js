import { createHash, randomBytes, randomUUID } from "node:crypto";
import { StringDecoder } from "node:string_decoder";

const bytes = Buffer.from("hé€😀\ud800");
for (const encoding of ["hex", "base64", "base64url", "latin1", "ascii", "utf8", "utf16le"]) {
  console.log(
    encoding,
    JSON.stringify(bytes.toString(encoding)),
    Buffer.from(bytes.toString(encoding), encoding).length,
  );
}
console.log(
  bytes,
  bytes.subarray(1, 3),
  Buffer.concat([bytes, Buffer.alloc(2, "ab")], 15).toJSON(),
  Buffer.byteLength("é"),
);
const numbers = Buffer.alloc(16);
numbers.writeUInt32BE(0xdeadbeef);
numbers.writeInt16LE(-2, 4);
numbers.writeDoubleBE(1.5, 8);
console.log(numbers.readInt32BE(0), numbers.readUInt16LE(4), numbers.readBigUInt64BE(8), numbers.indexOf(0xbe));
console.log(bytes.equals(Buffer.from(bytes)), bytes.compare(numbers), bytes.includes("€"), bytes instanceof Uint8Array);
for (const wrong of [
  () => numbers.readUInt8(16),
  () => numbers.writeUInt8(256),
  () => Buffer.from(1),
  () => bytes.toString("x"),
]) {
  try {
    wrong();
  } catch (error) {
    console.log(error.name, error.code);
  }
}
const decoder = new StringDecoder();
console.log([...bytes].map((byte) => decoder.write(Buffer.of(byte))));
console.log(
  new TextEncoder().encode("é"),
  new TextDecoder().decode(Uint8Array.of(0xef, 0xbb, 0xbf, 0xc3, 0x41)),
  atob(btoa("é")),
);
for (const name of ["md5", "sha1", "sha256"]) {
  console.log(createHash(name).update("a".repeat(119)).update(bytes).digest("hex"));
}
console.log(randomBytes(3).length, /^[0-9a-f]{8}-[0-9a-f]{4}-4/.test(randomUUID()));
