// `node:assert`.

export { loose as default } from "./assertions.ts";
