// uglify-js 3.19.3: moves calls out of the block that declares their function.
do {
  function f() {
    console.log();
  }
  [f(), f()];
} while (isNaN(0));
