// From just beyond 2^53, a step of one towards zero rounds to two.
function down(i, limit) {
  while (i >= limit) i--;
  return i;
}
function up(i, limit) {
  while (i <= limit) i++;
  return i;
}
for (let gap = 0; gap < 40; gap++) {
  if (gap < 6) console.log(down(9007199254740994, 9007199254740991 - gap), up(-9007199254740994, gap - 9007199254740991));
}
