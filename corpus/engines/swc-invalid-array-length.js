// swc 1.16.32: drops the RangeError.
try {
  new Array(0.5);
} catch {
  console.log("RangeError");
}
