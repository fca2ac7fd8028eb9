import { parse } from "csv-parse/sync";
console.log(parse('a,b\n1,"x\ny"\n', { columns: true, cast: true }));
