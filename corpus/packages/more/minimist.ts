import minimist from "minimist";
console.log(
  minimist(["-x", "3", "--no-y", "-abc", "--n.m=5", "foo", "--", "-z"], { alias: { x: "ex" }, default: { q: 1 } }),
);
