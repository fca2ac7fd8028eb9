import chalk, { Chalk } from "chalk";
const c = new Chalk({ level: 3 });
console.log(JSON.stringify(c.bold.red("a" + c.hex("#102030").underline("b") + "\nc")), chalk.level, chalk.blue("x"));
