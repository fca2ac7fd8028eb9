// A conversion that finds nothing to call still reads its operand.
const odd = { [Symbol.toPrimitive]: 0 };
try {
  Math.abs(odd);
} catch (error) {
  console.log(error.name);
}
