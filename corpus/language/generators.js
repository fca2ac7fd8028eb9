// Generators: resumption of each kind at each kind of place, and what is kept between two runs.
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return error instanceof Error ? error.name : `threw ${error}`;
  }
};

function* range(count) {
  for (let i = 0; i < count; i++) yield i;
}
console.log([...range(4)], new Set(range(2)), Math.max(...range(7)), Array.from(range(2)));

function* sieve(limit) {
  next: for (let candidate = 2; candidate < limit; candidate++) {
    for (let divisor = 2; divisor * divisor <= candidate; divisor++) {
      if (candidate % divisor === 0) continue next;
      if (divisor === 4) yield -candidate;
    }
    yield candidate;
  }
}
console.log([...sieve(30)].join());

function* operands(a, { b } = { b: 2 }) {
  const list = [a++, yield "first", b, ...(yield "second")];
  const object = { [yield "key"]: yield "value", text: `${yield "part"}!` };
  switch (yield "subject") {
    case yield "case":
      let late = yield "let";
      a += late;
    default:
      return [list, object, a, attempt(() => late)];
  }
}
for (const subject of [1, 2]) {
  const generator = operands(10);
  for (const sent of [0, "one", "xy", "k", "v", "p", subject, 1, 5, 6]) console.log(generator.next(sent));
}

function* guarded() {
  try {
    try {
      yield 1;
    } catch (error) {
      yield `caught ${error}`;
    } finally {
      yield "cleaning";
    }
    yield 2;
  } finally {
    console.log("left");
  }
}
for (const methods of ["throw next", "return next", "next throw next next next", "next return next", "next next return", "next next throw next"]) {
  const generator = guarded();
  console.log(methods.split(" ").map((name) => attempt(() => (name === "next" ? generator.next() : name === "throw" ? generator.throw(7) : generator.return(7)))));
}
for (const value of guarded()) if (value === 2) break;
const [first] = guarded();
console.log(first, attempt(() => {
  for (const value of guarded()) throw value;
}));

function* selfish() {
  yield attempt(() => running.next());
  for (const value of running) yield value;
}
const running = selfish();
console.log(running.next(), attempt(() => running.next()), running.next());

function* counters() {
  for (let i = 0; i < 3; i++) yield () => i;
  yield attempt(() => early);
  const early = 1;
  for (const key in { p: 1, q: 2 }) for (const letter of "ab") yield key + letter;
}
console.log([...counters()].map((each) => (typeof each === "function" ? each() : each)));

class Tree {
  constructor(depth) {
    this.children = depth > 0 ? [new Tree(depth - 1), new Tree(depth - 1)] : [];
  }
  *walk(path) {
    yield path;
    let count = 1;
    for (const [index, child] of this.children.entries()) count += yield* child.walk(path + index);
    return count;
  }
}
console.log([...new Tree(2).walk("/")]);

function* relay(inner) {
  try {
    console.log("result", yield* inner);
  } catch (error) {
    yield error instanceof TypeError ? "no throw method" : error;
  }
}
for (const make of [guarded, () => [1, 2], () => 5]) {
  const generator = relay(make());
  console.log(generator.next(), attempt(() => generator.throw("t")), generator.return("r"), generator.next());
}

console.log(range(1), range, { async *both() {}, async waits() {} }, String(range(1)), attempt(() => new range(1)));
