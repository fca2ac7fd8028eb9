// Descriptors, prototypes and integrity levels.
function table(name, ...rows) {
  for (let i = 0; i < rows.length; i++) {
    try {
      console.log(name, i, rows[i]());
    } catch (error) {
      console.log(name, i, "throws", error.name);
    }
  }
}

const { defineProperty: define, getOwnPropertyDescriptor: describe } = Object;
const fixed = (value) => define({}, "x", { value });
const levels = (value) => [Object.isExtensible(value), Object.isSealed(value), Object.isFrozen(value)];
const keysIn = (value) => { const keys = []; for (const key in value) keys.push(key); return keys; };

table("define",
  () => [describe(fixed(1), "x"), describe(define({}, "x", { get: undefined }), "x"), describe("ab", 1)],
  () => define(fixed(NaN), "x", { value: NaN }).x,
  () => define(fixed(0), "x", { value: -0 }),
  () => define(fixed(0), "x", { enumerable: true }),
  () => define({}, "x", { value: 1, get() {} }),
  () => define({}, "x", { set: null }),
  () => { fixed(1).x = 1; },
  () => { Object.create(fixed(1)).x = 2; },
  () => delete fixed(1).x,
  () => define({ a: 1, b: 2 }, "a", { get: () => 3 }),
  () => describe(define({ get a() {} }, "a", { writable: true }), "a"),
  () => Object.create(null, { a: { value: 1, enumerable: true }, b: { value: 2 } }),
  () => Object.getOwnPropertyDescriptors([7]),
  () => { const o = {}; o.__defineGetter__("a", () => 1); return [o, Object.create(o).__lookupGetter__("a")(), o.__lookupSetter__("a")]; },
);
table("arrays",
  () => { const a = define([1, 2, 3], 1, { configurable: false }); return [Reflect.set(a, "length", 0), a]; },
  () => define([1], "length", { writable: false }).push(2),
  () => define([], "length", { value: -1 }),
  () => define([], 3, { value: 1, enumerable: true }).length,
  () => { const a = []; a[4294967294] = 1; a[4294967295] = 2; a[5] = 3; return [a.length, Object.keys(a), a]; },
  () => { const a = [1]; a[1e9] = 2; a.length = 2; return a; },
);
table("levels",
  () => [{}, Object.preventExtensions({}), Object.preventExtensions({ a: 1 }), Object.seal([1]), Object.freeze(() => {}), 1].map(levels),
  () => { const a = Object.seal([2, 1]); return a.sort(); },
  () => Object.seal([1]).pop(),
  () => { const a = Object.preventExtensions([1]); try { a.unshift(0); } catch {} return a; },
  () => Object.seal(new Int8Array(1)),
  () => [levels(Object.freeze(new Int8Array(0))), levels(Object.freeze(new Error("e")))],
);
table("prototypes",
  () => [Object.getPrototypeOf(Map) === Function.prototype, Object.getPrototypeOf(Map.prototype) === Object.prototype],
  () => [Object.getPrototypeOf(Object.getPrototypeOf([].keys())) === Iterator.prototype, Object.getPrototypeOf(Int8Array).name],
  () => { const a = {}; Object.setPrototypeOf(a, Object.create(a)); },
  () => { Object.preventExtensions({}).__proto__ = null; },
  () => Reflect.setPrototypeOf(Object.prototype, Object.create(null)),
  () => [{ __proto__: [1] }.length, { ["__proto__"]: 1 }, { __proto__: 1 }.__proto__ === Object.prototype],
  () => keysIn(Object.create({ a: 1, b: 2, c: 3 }, { b: { value: 0 }, c: { value: 0, enumerable: true } })),
  () => keysIn(class extends class { static a = 1; } { static b = 2; }),
  () => [Array.prototype.isPrototypeOf([]), [].propertyIsEnumerable("length"), "a".propertyIsEnumerable(0)],
  () => Map.prototype.get.call(Object.create(new Map())),
  () => Map.prototype.has.call(Object.setPrototypeOf(new Map([[1, 2]]), null), 1),
);
table("built-ins",
  () => [describe(Math, "PI"), describe(Array.prototype, "map"), describe(Array.prototype.map, "length")],
  () => [Set.prototype.keys === Set.prototype.values, Number.parseInt === parseInt, "".trimLeft.name],
  () => [Object.getOwnPropertyNames(class { static m() {} }), Object.getOwnPropertyNames(function () {}), Reflect.ownKeys(Map.prototype)],
  () => [describe(Function.prototype, "caller").get === describe(Function.prototype, "arguments").set, Symbol.prototype[Symbol.toPrimitive].length],
  () => [Array.length, Function.prototype(), Math.max.bind(null, 1).length, "prototype" in parseInt],
);
