// Key order across slots and tables, and what a cached access must notice.
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const mixed = { b: 1, 2: 1, a: 1 };
delete mixed.b;
for (const key of ["z", "1", "b", "01", "4294967295", "4294967294", "-1", 1.5]) mixed[key] = 2;
console.log(Object.keys(mixed), mixed[1], mixed["2"], mixed["1.5"]);

class Sparse {
  constructor(order) {
    for (const key of order) {
      if (key === "x") this.x = 1;
      else if (key === "y") this.y = 2;
      else this[key] = 3;
    }
  }
  method() {
    return "inherited";
  }
}
for (const order of ["xy", "yx", "xy", "qxy", "xqy", "y"]) console.log(new Sparse(order));

const callMethod = (object) => object.method();
const shadowed = new Sparse("x");
console.log(callMethod(shadowed));
shadowed["met" + "hod"] = () => "own";
console.log(callMethod(shadowed), delete shadowed.method, callMethod(shadowed));

const setX = (object) => (object.x = 5);
const targets = [new Sparse("x"), new Sparse(""), Object.freeze(new Sparse("x")), Object.freeze(new Sparse("")), 1, null];
console.log(targets.map((target) => attempt(() => setX(target))));

const table = {};
for (let i = 0; i < 600; i++) table["key" + i] = i;
for (let i = 0; i < 600; i++) if (i % 150 !== 7) delete table["key" + i];
table.key0 = "back";
console.log(table, "key8" in table, table.missing);

const error = new Error();
error.message = "late";
class Named extends Error {
  extra = 1;
  message = "field";
}
console.log(Object.keys(error), Object.keys(new Error("early")), Object.keys(new Named("given")));

const list = [1, 2, 3];
list[-1] = "minus";
list["5"] = 6;
list.note = true;
delete list[1];
console.log(list, Object.keys(list), attempt(() => (list.length = -1)), attempt(() => delete list.length));
list.length = "1";
list.length = 3;
console.log(list);

const queue = [];
let total = 0;
for (let i = 0; i < 500; i++) {
  queue.push({ i }, { i: -1 });
  total += queue.shift().i;
}
console.log(total, queue.length, queue[0]);

const bytes = new Uint8ClampedArray(3);
for (const [key, value] of [["0", 2.5], [1, 300], ["1.5", 1], ["-0", 1], [7, 1], ["other", 1]]) bytes[key] = value;
console.log(bytes, bytes["-0"], "3" in bytes, attempt(() => delete bytes[0]), attempt(() => (bytes.length = 1)));
