import C from "crypto-js";
const key = C.enc.Hex.parse("00112233445566778899aabbccddeeff");
console.log(
  C.SHA512("a").toString(),
  C.HmacMD5("a", "k").toString(C.enc.Base64),
  C.AES.decrypt(C.AES.encrypt("secret", key, { iv: key }), key, { iv: key }).toString(C.enc.Utf8),
);
