import { v4, v5, v3, validate, parse } from "uuid";
console.log(validate(v4()), v5("a", v5.DNS), v3("b", v3.URL), parse(v5("a", v5.DNS)).length);
