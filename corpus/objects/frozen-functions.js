// Without reflection, a function has a `prototype` that cannot be listed.
class Tools {
  static help() {}
}
function plain() {}
for (const each of [Tools, plain, () => {}]) console.log(Object.isFrozen(each), Object.isFrozen(Object.freeze(each)));
console.log(Object.isSealed(Object.seal(function () {})));
