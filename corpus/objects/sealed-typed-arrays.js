// V8 seals the named properties of a typed array before it refuses the elements, and then takes the array for sealed.
function attempt(action, array) {
  try {
    return Object[action](array) === array;
  } catch (error) {
    return error.name;
  }
}
for (const first of ["preventExtensions", "seal", "freeze"]) {
  for (const second of ["seal", "freeze"]) {
    for (const isNamed of [false, true]) {
      const array = new Int32Array(2);
      if (isNamed) array.named = 1;
      console.log(first, attempt(first, array), Object.isSealed(array), Object.isFrozen(array));
      console.log(second, attempt(second, array), Object.isSealed(array), Object.isFrozen(array));
      array[1] = 5;
      console.log(array, Object.getOwnPropertyDescriptor(array, "named"), Object.getOwnPropertyDescriptor(array, 0));
    }
  }
}
