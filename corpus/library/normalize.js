const forms = ["NFC", "NFD", "NFKC", "NFKD"];
const shown = (text) => [...text].map((character) => character.codePointAt(0).toString(16)).join(" ");
const samples = ["plain", "e\u0301", "\u00e9", "\u212b", "\ufb01\u2460", "a\u0302\u0323", "\u1e9b\u0323", "\u0301e"];
samples.push("\ud55c\uae00", "\u1112\u1161\u11ab", "a\u0301\u0301", "\u0958", "\ud800x", "\u{1d15e}\u{2f800}");
for (const text of samples) console.log(forms.map((form) => shown(text.normalize(form))).join(" | "));
console.log(shown("e\u0301".normalize()), shown("\u00e9".normalize(["NFD"])));
try {
  "".normalize("nfc");
} catch (error) {
  console.log(error.name);
}
