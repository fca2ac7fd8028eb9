// Corners of V8's loose formats that scripts/parsers found.
const texts = [
  "5\u2028feb 2001 UTC", "5\u2029feb 2001 UTC", "5\nfeb 2001 UTC", "\u2028 5 feb 2001 UTC",
  "5 feb 2001 UTC (a\0b) c",
  "5 feb 2001 0:00 +596523:", "5 feb 2001 0:00 +596524:", "5 feb 2001 0:00 -1193047:30", "5 feb 2001 0:00 +2147483648:49",
];
for (const text of texts) console.log(Date.parse(text));
