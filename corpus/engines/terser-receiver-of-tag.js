// terser 5.51.4: drops the comma that parts a template's tag from its object.
// https://tc39.es/ecma262/#sec-comma-operator-runtime-semantics-evaluation
console.log(typeof (0, { tag() { return this; } }.tag)``);
