import { gzipSync, gunzipSync, strToU8, strFromU8, zipSync, unzipSync } from "fflate/browser";
const z = gzipSync(strToU8("héllo ".repeat(500)), { mtime: 0 });
console.log(z.length, strFromU8(gunzipSync(z)).length, Object.keys(unzipSync(zipSync({ "a/b": strToU8("x") }))));
