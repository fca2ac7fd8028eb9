import JSON5 from "json5";
const v = JSON5.parse("{a: 0x10, /* c */ 'b': [+1, .5, Infinity,],}");
console.log(v, JSON5.stringify(v, null, 1));
