// The loop runs, with no turns, before the variable that the inlined closure reads has a value.
const jobs = [];
function total() {
  let sum = 0;
  for (const job of jobs) sum += job();
  return sum;
}
console.log(total());
const late = { x: 1, y: [] };
late.x = jobs.length + 2;
jobs.push(() => late.x);
console.log(total());
