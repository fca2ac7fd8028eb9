// The methods of functions, and the error classes.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

function echo(...values) {
  return [this, ...values];
}

table("call",
  () => [echo.call(), echo.call(1), echo.call(null, 2), echo.call("s", 2, 3), echo.call(1, 2, 3, 4), echo.call(1, 2, 3, 4, 5)],
  () => echo.call.call(echo, 1, 2), () => echo.call.call(1),
);
table("apply",
  () => [echo.apply(), echo.apply(1, null), echo.apply(1, [2, , 3]), echo.apply(1, { 0: "a", length: 2 })],
  () => [Math.max.apply(null, [1, 3, 2]), String.fromCharCode.apply(null, Uint8Array.of(104, 105))], () => echo.apply(1, "ab"),
);
table("bind",
  () => [echo.bind(1)(), echo.bind(1, 2)(3), echo.bind(1, 2).bind(9, 3)(4), echo.bind(1).call(9), (() => 5).bind(1)()],
  () => [echo.name, echo.bind().name, echo.bind().bind().name, echo.bind(), Object.keys(echo.bind())], () => echo.bind.call({}),
);
table("functions", () => [echo instanceof Function, echo instanceof Object, Math.max.name, parseInt.name, [].map.name, Map.name]);

for (const Kind of [Error, TypeError, RangeError, ReferenceError, SyntaxError]) {
  const describe = (error) => [error.name, error.message, `${error}`, error instanceof Kind, error instanceof Error];
  table(Kind.name, () => describe(new Kind()), () => describe(Kind(12)), () => Object.keys(new Kind("m", { cause: 1 })));
}

class Custom extends RangeError {
  constructor(message) {
    super(message, { cause: "why" });
    if (Error.captureStackTrace) Error.captureStackTrace(this, Custom);
    this.name = "Custom";
  }
}
table("errors",
  () => [undefined, 1, {}, { cause: undefined }].map((options) => "cause" in new Error("", options)),
  () => [`${new Custom("m")}`, new Custom().cause, Object.keys(new Custom("m")), new (class Quiet extends Error {})().name],
  () => [{}, { name: "" , message: "m" }, { name: 1, message: null }].map((x) => new Error().toString.call(x)),
  () => [Object.hasOwn(new Error(), "message"), Object.hasOwn(new Error(""), "message"), JSON.stringify(new Custom("m"))],
  () => Custom("m"), () => Map(),
);
