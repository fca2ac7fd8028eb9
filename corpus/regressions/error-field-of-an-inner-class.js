// Inference must not give a slot to a key that the constructor of `Error` defines as a hidden one.
for (const message of ["given", undefined]) {
  class Listed extends Error {
    message = "field";
    cause = 1;
  }
  console.log(Object.entries(new Listed(message, { cause: 2 })));
}
