try {
  Array.prototype.length = -1;
} catch (error) {
  console.log(error.name, Array.prototype.length);
}
