// From just beyond 2^53, a step of one towards zero rounds to two.
function down() {
  let i = 9007199254740994;
  while (i >= 9007199254740991) i--;
  return i;
}
function up() {
  let i = -9007199254740994;
  while (i <= -9007199254740991) i++;
  return i;
}
console.log(down(), up());
