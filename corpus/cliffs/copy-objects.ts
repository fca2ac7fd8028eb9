// Each way to copy an object, on literals and on what JSON.parse gives.
const defaults = { host: "localhost", port: 80, secure: false, retries: 3, timeout: 1000, verbose: false };
const given = JSON.parse('[{"port":8080},{"host":"example","secure":true},{"retries":5,"name":"x","verbose":true}]');
let total = 0;
for (let r = 0; r < 1500000; r++) {
  const merged = { ...defaults, ...given[r % 3], id: r };
  const assigned = Object.assign({}, merged, given[(r + 1) % 3]);
  const { host, ...rest } = assigned;
  total += merged.port + assigned.retries + rest.timeout + host.length;
}
console.log(total);
