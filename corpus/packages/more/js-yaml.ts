import * as yaml from "js-yaml";
const doc = yaml.load("a: 1\nb: &x [1, 2.5, true, null, '3']\nc: *x\nd: |\n  two\n  lines\ne: 2001-12-14\n");
console.log(doc, yaml.dump(doc));
try {
  yaml.load("a: [1");
} catch (e: any) {
  console.log(e.message);
}
