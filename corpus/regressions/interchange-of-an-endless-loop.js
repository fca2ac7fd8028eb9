// The inner loop throws in the first turn of the outer one, which would never end.
function fold(n) {
  const rows = [[1, 2], [3, 4]];
  rows.push(rows[0]);
  let bits = 0;
  for (let i = 0; i < n; i++) for (let j = 0; j < 5; j++) bits ^= rows[j][i];
  return bits;
}
for (const n of [0, Infinity]) {
  try {
    console.log(fold(n));
  } catch (error) {
    console.log(error.name);
  }
}
