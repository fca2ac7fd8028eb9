// An object that rarely escapes is made once, and later writes reach the one that got out.
// with -O2: heap_objects <= 700
// with -O0: heap_objects >= 200000
interface Job { id: number; detail: { tries: number } }
const failed: Job[] = [];
let last: Job | undefined;
function attempt(i: number): number {
  const job = { id: i, detail: { tries: 0 } };
  if (i % 1000 === 0) failed.push(job);
  job.id += 2;
  if (i % 1500 === 0) last = job;
  job.id *= 2;
  return job === last ? -job.id : job.id;
}
let total = 0;
for (let i = 0; i < 100000; i++) total += attempt(i);
console.log(total, failed.length, failed[3].id, failed[99] === last, failed[3].detail.tries);
