// `node:assert/strict`.

export { strict as default } from "./assertions.ts";
