// When a variable may be copied into a closure, and when a use may come before its initialization.
function show(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, error.name);
  }
}

show("mutual", () => {
  const limit = 3;
  const even = (n) => (n === 0 ? limit : odd(n - 1));
  const odd = (n) => (n === 0 ? -limit : even(n - 1));
  return [even(4), odd(4), ping(3)];
  function ping(n) { return n ? pong(n - 1) : limit; }
  function pong(n) { return ping(n); }
});
show("early through a chain", () => {
  function a() { return b(); }
  const b = () => c;
  const seen = a();
  const c = 1;
  return seen;
});
show("written before", () => {
  let x = 1;
  if (x) x = 2;
  const f = () => x;
  return f();
});
show("written after", () => {
  let x = 1;
  const f = () => x;
  x = 2;
  return f();
});
show("written in a loop", () => {
  let x = 0;
  const all = [];
  while (x < 3) { x++; all.push(() => x); }
  return all.map((f) => f());
});
show("written by a hoisted function", () => {
  let x = 1;
  bump();
  return (() => x)();
  function bump() { x++; }
});
show("parameter", () => ((a, f = () => a) => { a = 7; return f(); })(1));
show("later parameter", () => ((a = b, b = 1) => a)());
show("turns", () => {
  const all = [];
  for (let i = 0, first = () => i; i < 4; all.push(() => i), i++) all.push(first, () => i);
  for (let i = 0; i < 4; i++) { all.push(() => i); i++; }
  for (var j = 0; j < 2; j++) all.push(() => j);
  return all.map((f) => f()).join();
});
show("subject", () => { for (const x of [() => x]) return x(); });
show("var", () => {
  const before = f();
  var v = 1, v = v + 1;
  label: var w = 3;
  return [before, f(), w];
  function f() { return v; }
});
show("repeated function", () => {
  const first = f();
  function f() { return 1; }
  function f() { return 2; }
  var f = () => 3;
  return [first, f()];
});
show("identity", () => {
  const make = () => { function inner() {} return inner; };
  const named = () => { const f = function g() { return g; }; return f(); };
  return [make() === make(), named() === named()];
});
show("own name", () => (function f() { f = 1; })());
show("constant", () => { const c = 1; c++; });
show("constant too early", () => { c = 2; const c = 1; });
show("case", () => {
  switch (1) {
    case 0: const skipped = 1;
    case 1: return f();
    function f() { return skipped; }
  }
});
show("finally", () => {
  const log = [];
  outer: for (let i = 0; i < 5; i++) {
    let step = "start";
    try {
      try {
        if (i === 0) continue;
        step = "middle";
        if (i === 1) throw i;
        if (i === 3) break outer;
        step = "end";
      } finally {
        try { log.push(step); } finally { step += "!"; }
      }
    } catch (thrown) {
      log.push(thrown, step);
    }
  }
  return log.join();
});
show("exhausted", () => {
  const source = [1];
  const [a, b = source.push(5, 6, 7), c, ...rest] = source;
  return [a, b, c, rest];
});
show("swap", () => {
  let a = 1, b = 2, c;
  [a, b, c = 3] = [b, a];
  return [[a, , b] = [b, 0, a], a, b, c];
});
show("holes", () => [...[1, , 2], , ..."ab", ,]);
show("keys", () => {
  const o = { b: 1, 2: 1, a: 1, 1: 1, b: 2, ["c"]: 1, ...{ z: 1, 0: 1 }, y: 1 };
  const seen = [];
  for (const key in o) { seen.push(key); delete o.a; }
  return seen.join();
});
show("computed names", () => {
  const key = "k" + 1, o = { [key]: () => {}, [key + 1]: class {} };
  return [o.k1.name, o.k11.name, [3, 1]["so" + "rt"] === [].sort, Math[["m", "ax"].join("")](1, 2)];
});
show("inherited words", () => ["construct", "toStr"].map((start, i) => typeof {}[start + (i ? "ing" : "or")]));
