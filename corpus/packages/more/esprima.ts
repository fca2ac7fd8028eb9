import esprima from "esprima";
console.log(
  JSON.stringify(esprima.parseScript("class A { *m(x = 1) { yield /a/g.test(`t${x}`); } }")),
  esprima.tokenize("a+1").length,
);
