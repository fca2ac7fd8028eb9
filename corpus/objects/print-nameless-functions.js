// A function that has lost its name still has its usual prototype.
class Base {}
class Heir extends Base {}
class Other extends Base {}
function plain() {}
for (const each of [Other, plain, Base]) {
  delete each.name;
  console.log(Base, Heir, Other, plain);
}
