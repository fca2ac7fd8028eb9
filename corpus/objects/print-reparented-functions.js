// An object between a function and its usual prototype does not show.
function plain() {}
class Base {}
class Heir extends Base {}
class Lone {}
for (const each of [plain, Heir, Lone]) {
  Object.setPrototypeOf(each, { __proto__: Object.getPrototypeOf(each) });
  console.log(each);
}
