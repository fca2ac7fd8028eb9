// A program without symbols or generators closes its helpers too.
const doubled = [1, 2, 3].values().map((n) => n * 2);
for (const value of doubled) if (value === 2) break;
console.log(doubled.next());
for (const [key, value] of new Map([[1, 2], [3, 4]]).entries().drop(1)) console.log(key, value);
