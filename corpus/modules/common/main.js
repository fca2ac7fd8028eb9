import counter, { increment } from "./counter.cjs";
import * as whole from "./counter.cjs";
import settings from "./settings.json" with { type: "json" };
import "./first.cjs";

console.log(increment(), counter.increment(), whole.default === counter, settings);
