// A store to `length` throws a `TypeError` at an element that cannot be deleted.
const list = [];
Object.defineProperty(list, 0, { value: 1 });
try {
  list.length = 0;
} catch (error) {
  console.log(error instanceof TypeError, error instanceof RangeError, list.length);
}
