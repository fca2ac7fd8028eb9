// Lines of a server's log, taken apart by named groups.
const LINE = /^(?<host>[\d.]+) - (?<user>\S+) \[(?<time>[^\]]+)\] "(?<method>GET|POST|PUT) (?<path>\S+) HTTP\/1\.[01]" (?<status>\d{3}) (?<size>\d+)$/;
const lines: string[] = [];
for (let i = 0; i < 20_000; i++) {
  const request = `${["GET", "POST", "PUT", "HEAD"][i & 3]} /items/${i % 977}?page=${i % 13} HTTP/1.1`;
  lines.push(`10.0.${i % 251}.${i % 17} - user${i % 89} [12/Mar/2025:10:${10 + (i % 50)}:00 +0000] "${request}" ${200 + (i % 3) * 102} ${i * 7}`);
}
const sizes = new Map<string, number>();
for (let round = 0; round < 40; round++) {
  for (const line of lines) {
    const groups = LINE.exec(line)?.groups;
    if (groups) sizes.set(groups.status, (sizes.get(groups.status) ?? 0) + Number(groups.size));
  }
}
console.log(sizes);
