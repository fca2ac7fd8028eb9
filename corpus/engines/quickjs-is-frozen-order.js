// QuickJS 2025-09-13: looks at the properties of an extensible object to say that it is not frozen.
// https://tc39.es/ecma262/#sec-testintegritylevel
const handler = { getOwnPropertyDescriptor() { console.log("asked"); } };
console.log(Object.isFrozen(new Proxy({ a: 0 }, handler)));
