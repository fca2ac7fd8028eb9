import pc from "picocolors";
console.log(JSON.stringify(pc.createColors(true).green("a" + pc.createColors(true).bold("b"))));
