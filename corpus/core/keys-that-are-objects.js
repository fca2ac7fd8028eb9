// An object as a key is converted at each use, and may come out as a number.
let turn = 0;
const moving = { toString: () => turn++ };
const flag = { toString: () => true };
const list = [10, , 30];
for (const key of [moving, 2, flag]) {
  if (key in list) console.log("found", list[key]);
  list[key] = 0.5;
  console.log(list[key], list, turn);
}
const record = { 7: "seven" };
turn = 7;
console.log(record[moving], delete record[moving], new Int8Array([1, 2])[{ toString: () => 1 }]);

const places = { first: 0, second: 1 };
const totals = [0, 0];
for (const name of ["first", "second", "first", "third"]) totals[places[name]] += 1;
totals.push(3);
console.log(totals);
