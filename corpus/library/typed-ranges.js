// Ranges long enough to be copied at once: overlapping, between kinds, and through views.
for (const Kind of [Uint8Array, Int16Array, Float64Array]) {
  const fresh = () => new Kind(70).map((_, i) => i * 3 - 7.5);
  const shifted = fresh(), mixed = fresh();
  shifted.set(shifted.subarray(2, 60), 9);
  mixed.set(new Int32Array(40).fill(-300), 30);
  for (const array of [shifted, mixed, fresh().copyWithin(5, 0), fresh().copyWithin(0, 11, -3), fresh().slice(20, -1)]) console.log(array.join());
  for (const end of [3, 19, 20, 35, 36, 68]) console.log(fresh().subarray(1).fill(2.5, 3, end).join());
}
