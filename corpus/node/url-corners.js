// Corners of URLs and queries that scripts/parsers found.
const parsed = [
  ["file://C:/a"], ["file:c|/../.."], ["file:///C:a/.."], ["/b", "file:///C:/a"], ["d|", "file://h/C:/a"], ["../..", "file:///C:/a"],
  ["x:a ?q"], ["x:a  #f"], ["#f", "x:a"], ["b", "x:a"], ["x:#\ud83d\t\ude00"],
  ["blob:https://h:1/a"], ["blob:ftp://h/a"], ["blob:a"],
  ["http://[::1.2.3.4]"], ["http://[::1.02.3.4]"], ["http://[::1.256.3.4]"], ["http://[::a1.2.3.4]"],
  ["http://XN--bcher-kva.xn--p1ai"], ["http://xn--r8jz45g"], ["http://xn--"], ["http://xn--a"], ["http://xn--a-"], ["http://xn--9"],
];
for (const [text, base] of parsed) {
  const url = URL.parse(text, base);
  console.log(url?.href, url?.origin);
}

const changes = {
  protocol: ["file", "ht\ttps", "y:"],
  host: ["", "g:", "g:8\n0x", "g\\a", ":1", "g:65536", "[::1]:2/"],
  hostname: ["", "g:2", "g\t1"],
  port: ["\t", "1\t2", ""],
  pathname: ["", "\\a\tb", "c|/.."],
  search: ["?a\nb"],
  hash: ["#a\rb"],
};
for (const href of ["http://u@h:1/a", "file:///a", "file://h/a", "x://h:0/a", "x:/a", "x:a"]) {
  for (const [part, values] of Object.entries(changes)) {
    console.log(values.map((value) => Object.assign(new URL(href), { [part]: value }).href).join(" "));
  }
}

for (const text of ["a=é%41", "a=é%ff", "a=é%", "a=\u0661%41%", "a=\u0661%+41", "\ud83d=1"]) {
  console.log(`${new URLSearchParams(text)}`, `${new URL(`x:?${text}`).searchParams}`);
}
const pairs = new URLSearchParams([["\ud83d", "\ude00"], ["b", "1"]]);
console.log(pairs.has("\ud83d", "\ude00"), pairs.getAll("\ud83d").length);
pairs.set("\ud83d", "2");
console.log(`${pairs}`);
pairs.delete("\ud83d");
console.log(`${pairs}`);
