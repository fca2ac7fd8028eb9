import { parse, serialize } from "parse5";
console.log(serialize(parse("<!doctype html><p>a<b>b<i>c</b>d&eacute;<table><td>1</table><svg><path/></svg>")));
