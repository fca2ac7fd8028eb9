// Big integers that fit 64 bits: a modular power, and a hash that wraps.
let sum = 0n;
for (let i = 1n; i <= 3_000_000n; i++) sum = (sum * 31n + i * i) % 1_000_003n;
let hash = 14695981039346656037n;
for (let i = 0; i < 1_000_000; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(i & 255)) * 1099511628211n);
console.log(sum, hash);
