// QuickJS 2025-09-13: throws when a helper closes an iterator that has no return method.
// https://tc39.es/ecma262/#sec-iteratorclose
console.log([].values().map((a) => a).return().done);
