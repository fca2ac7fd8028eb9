// Only the empty array is read, but the load leaves the loop and then meets the other too.
for (let round = 0; round < 2; round++) {
  const empty = [], chosen = round ? empty : [0];
  for (let turn = 0; turn < 1; turn++) {
    if (chosen === empty) console.log(chosen[0]);
  }
}
