// The order of a result depends on which of the two sets is smaller.
const [small, large] = [new Set([3, 1]), new Set([0, 1, 2, 3])];
const like = { size: 2, has: (key) => key === 1, keys: () => [-0, 9, 1].values() };
for (const [set, other] of [[small, large], [large, small], [large, like], [small, like], [small, new Map([[3, 0]])]]) {
  console.log(set.union(other), set.intersection(other), set.difference(other), set.symmetricDifference(other));
  console.log(set.isSubsetOf(other), set.isSupersetOf(other), set.isDisjointFrom(other));
}
for (const other of [[1], { ...like, size: -1 }, { ...like, has: 0 }]) {
  try {
    small.union(other);
  } catch (error) {
    console.log(error.name);
  }
}
