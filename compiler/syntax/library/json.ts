// `JSON`.

import { parse } from "./json-reader.ts";
import { stringify } from "./json-writer.ts";

export const JSON = { [Symbol.toStringTag]: "JSON", parse, stringify };
