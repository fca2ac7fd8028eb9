// A program that reflects sees each step of a pattern's methods.
class Traced extends RegExp {
  exec(text) {
    console.log("exec", this.flags, this.lastIndex);
    return super.exec(text);
  }
}
console.log("a-b".split(new Traced("-")), "aa".replace(new Traced("a", "g"), "b"), new Traced("x"));
console.log(Object.getOwnPropertyDescriptor(new Traced("x"), "lastIndex"), Object.getOwnPropertyDescriptor(/x/, "lastIndex"));

const pattern = /a/g;
console.log("aa".replace(pattern, "1"));
Object.defineProperty(pattern, "global", { value: false });
console.log(pattern.flags, "aa".match(pattern).index);
const { exec } = RegExp.prototype;
RegExp.prototype.exec = function (text) {
  return exec.call(this, text.toUpperCase());
};
console.log(/B/.test("abc"), RegExp.prototype.source, RegExp.prototype.global);
