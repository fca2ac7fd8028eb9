// Numbers as the keys of a dictionary: those that are indices, and their neighbours that are not.
const keys = [0, -0, 0.5, -0.5, 1, 1.5, 2 ** 14, 2 ** 32 - 2, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, -1, NaN, "1", "01"];
function count(dictionary) {
  for (let round = 0; round < 3; round++) for (const key of keys) dictionary[key] = (dictionary[key] ?? 0) + 1;
  console.log(JSON.stringify(dictionary), dictionary[7]);
}
count({});
count(Object.create(null));

const parent = { 7: "inherited" };
parent[1] = 100;
count(Object.create(parent));

// Groups that share a name keep the place of the first, and the text of the one that matched.
for (const text of ["ac", "bc", "c"]) console.log({ .../(?:(?<n>a)|(?<o>x)|(?<n>b))?(?<m>c)/.exec(text).groups });
