import YAML from "yaml";
const doc = YAML.parseDocument("# c\na: 1 # one\nb:\n  - x\n  - {y: 2}\n");
doc.setIn(["b", 1, "z"], [1, 2]);
console.log(doc.toString(), doc.toJS(), YAML.stringify({ s: "a\nb", n: 1e21 }));
