function attempt(name, run) {
  try {
    console.log(name, run());
  } catch (error) {
    console.log(name, error.name);
  }
}
function self() {
  return this;
}
attempt("this", () => [self() === globalThis, typeof self.call(1), self.call("ab").length, this === module.exports]);
attempt("strict inside", function () {
  "use strict";
  return (function () { return this; })();
});
attempt("refused stores", function () {
  var frozen = Object.freeze({ a: 1, get b() { return 2; } });
  frozen.a = frozen.b = frozen.c = 5;
  frozen.a++;
  "text".length = 0;
  (1).x = 2;
  return [frozen.a, frozen.b, frozen.c, delete frozen.a, delete frozen.z];
});
attempt("a setter's error", function () {
  ({ set a(_) { null.x; } }).a = 1;
});
attempt("store to nothing", function () {
  undefined.x = 1;
});
attempt("new global", function () {
  madeUp = 3;
  return [madeUp, globalThis.madeUp, delete madeUp, typeof madeUp];
});
attempt("arguments", () => (function (a, b) {
  a = 10;
  arguments[1] = 20;
  var before = [arguments[0], b, arguments.length];
  delete arguments[0];
  a = 11;
  return [before, arguments[0], typeof arguments.callee];
})(1, 2));
attempt("missing argument", () => (function (a) { a = 1; return arguments[0]; })());
attempt("repeated parameter", () => (function (a, a) { return a; })(1, 2));
attempt("function in a block", function () {
  var before = typeof inner;
  { function inner() { return 1; } }
  if (true) function conditional() {}
  return [before, inner(), typeof conditional];
});
attempt("own name", () => (function named() { named = 1; return typeof named; })());
attempt("with", function () {
  var a = "outer", scope = { a: 1, hidden: 2, f() { return this === scope; }, [Symbol.unscopables]: { hidden: true } };
  var hidden = "seen";
  with (scope) {
    a += 1;
    var declared = [a, hidden, f(), typeof absent];
  }
  return [declared, a, scope.a];
});
attempt("old literals", () => [010, 09, "\101"]);
attempt("hidden arguments", function () {
  var arguments = "outer";
  return [(function () { return arguments.length; })(1, 2), (() => arguments)()];
});
attempt("a name that leaves its object", function () {
  with ({ get gone() { return delete this.gone; } }) (function () { "use strict"; gone += 1; })();
});
