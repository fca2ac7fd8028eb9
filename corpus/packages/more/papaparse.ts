import Papa from "papaparse";
const r = Papa.parse('a,b,c\n1,"x,""y""",true\n2.5,,z\n', { header: true, dynamicTyping: true, skipEmptyLines: true });
console.log(r.data, Papa.unparse(r.data));
