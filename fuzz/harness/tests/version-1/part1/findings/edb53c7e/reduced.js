for (const a of [0, NaN]) {
  console.log(0 - a + a);
}
