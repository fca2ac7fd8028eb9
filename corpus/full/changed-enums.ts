// Node inlines `E.a`, and reads the object for any other spelling.
enum E { a, s = "x" }
(E as any).a = 7;
(E as any).s = 8;
console.log(E.a, E["a"], E.s, (E).a, E!.a, (E satisfies object).a, (<any>E).s, E?.a, E[("a")], E["a" as "a"]);
enum Derived { cast = (E as any).a, grouped = (E).a, plain = E.a as number, asserted = E!.a }
console.log(Derived);
