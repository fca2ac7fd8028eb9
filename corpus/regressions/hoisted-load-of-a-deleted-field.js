// A load leaves the loop, and its object comes from two places. The field was there at first.
for (let round = 0; round < 2; round++) {
  let node = { id: 0, next: 1 };
  if (round === 0) node = { id: 1, next: 2 };
  delete node.next;
  for (let turn = 0; turn < round + 1; turn++) console.log(node.next);
}
// Only a test in the loop shows that the field is still there.
for (let round = 0; round < 2; round++) {
  const whole = { id: 0, next: 1.5 }, cut = { id: 1, next: 2.5 }, node = round ? whole : cut;
  delete cut.next;
  for (let turn = 0; turn < round + 1; turn++) if (node === whole) console.log(node.next);
}
