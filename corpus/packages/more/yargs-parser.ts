import parse from "yargs-parser";
console.log(parse("--foo-bar=99 -vv --list a b --obj.k 1 pos", { array: ["list"], count: ["v"] }));
