import { XMLParser, XMLBuilder } from "fast-xml-parser";
const o = new XMLParser({ ignoreAttributes: false }).parse(
  '<?xml version="1.0"?><r a="1"><i>2</i><i><![CDATA[<x>]]></i><e/>&amp;</r>',
);
console.log(JSON.stringify(o), new XMLBuilder({ ignoreAttributes: false, format: true }).build(o));
