import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

for (const text of ["", ".", "/", "a/../..", "/a//b/./c.tar.gz/", ".rc", "a/b.", "../x/"]) {
  console.log([path.normalize(text), path.dirname(text), path.basename(text), path.extname(text)], path.parse(text));
}
console.log(path.join("a", "", "../../b/"), path.resolve("/a", "b", "/c", "../d"), path.relative("/a/b/c", "/a/x"));
console.log(path.basename("a/b.js", ".js"), path.format({ dir: "d", name: "n", ext: "e" }), path.posix === path);
for (const [text, base] of [
  ["HTTP://User:p@ss@Example.COM:80/a/./b/../c d?q=é #f g"],
  ["../x?y", "https://h/a/b/c"],
  ["//other", "ftp://h:2121"],
  ["file:///C/%7e/x"],
  ["mailto:a@b"],
  ["http://0x7f.1/"],
  ["http://[0:0:0:0:0:0:0:1]:8/"],
  ["no scheme"],
]) {
  try {
    const url = new URL(text, base);
    console.log(url.href, url.origin, url.host, url.pathname, url.search, url.hash);
  } catch (error) {
    console.log(error.code);
  }
}
const url = new URL("https://h/p?b=2&a=1&a=x+y");
url.searchParams.append("c", "&=");
url.searchParams.sort();
url.port = "443";
url.hash = "top";
console.log(`${url}`, url.searchParams.getAll("a"), url.searchParams, URL.canParse("x:"), JSON.stringify({ url }));
console.log(url);
console.log(pathToFileURL("/a b/#c?").href, fileURLToPath("file:///a%20b"));
