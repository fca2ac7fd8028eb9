// `JSON`.

import { parse } from "./json-reader.ts";
import { stringify } from "./json-writer.ts";

export const JSON = { $tag: "JSON", parse, stringify };
