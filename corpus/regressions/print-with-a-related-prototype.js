// A list or a collection keeps its layout while it inherits from its own family.
class Stack extends Array {}
class Registry extends Map {}
class Bag extends Set {}
console.log(Object.setPrototypeOf(new Float32Array([0.5, 2]), new Uint8Array()));
console.log(Object.setPrototypeOf(new Uint8ClampedArray(), Float64Array.prototype));
console.log(Object.setPrototypeOf(Stack.of(1, 2), Array.prototype));
console.log(Object.setPrototypeOf(new Registry([[1, 2]]), Map.prototype));
console.log(Object.setPrototypeOf(new Bag([3]), new Set()));
