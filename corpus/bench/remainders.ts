// `%` of products that have left the exact integers, as a careless hash or random generator makes them.
function main(): void {
  let [seed, total] = [12345, 0];
  for (let round = 0; round < 6000000; round++) {
    seed = (seed * 6364136223846793005 + round) % 2147483647;
    total = (total + ((seed * 1e100) % 1000.5)) % 1e9;
  }
  console.log(seed, total);
}

main();
