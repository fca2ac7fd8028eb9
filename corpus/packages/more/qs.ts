import qs from "qs";
const o = qs.parse("a[b][]=1&a[b][]=2&c=%C3%A9+x");
console.log(o, qs.stringify(o));
