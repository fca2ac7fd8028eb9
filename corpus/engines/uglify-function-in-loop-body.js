// uglify-js 3.19.3: moves calls out of the block that declares their function.
// https://tc39.es/ecma262/#sec-blockdeclarationinstantiation
do {
  function f() {
    console.log();
  }
  [f(), f()];
} while (isNaN(0));
