// A load of what a generator keeps across a pause may not leave a loop: the slot is unset at first.
let a = "";
function* f() {}
function* g() {
  for (const b of f()) {
    const { a: c = yield 0, z: d = yield 0 } = { a: 0 };
    a += c;
  }
}
for (const e of g()) {}
console.log(a.length);
