// The text of functions and classes.
function  spaced ( a /* first */ ) { return a; }
class Shape { static /* not this */ make() {} get area() { return 0; } }
console.log(spaced.toString(), `${(x) => x + 1}`, String(Shape), Shape.make.toString());
console.log(Object.getOwnPropertyDescriptor(Shape.prototype, "area").get.toString(), { ["a" + 1]() {} }.a1.toString());
console.log(Math.max.toString(), Map.toString(), spaced.bind().toString(), Function.prototype.toString.call(new Proxy(spaced, {})));
