// Properties that objects get after they are made keep JavaScript's order, presence and inheritance.

function insert(node, key) {
  if (node === undefined) return { key };
  if (key < node.key) node.left = insert(node.left, key);
  else node.right = insert(node.right, key);
  return node;
}
let tree;
for (const key of [5, 8, 2, 1, 3, 9, 7]) tree = insert(tree, key);
console.log(JSON.stringify(tree), Object.keys(tree), Object.keys(tree.left), "left" in tree.left.left);

const alike = { key: "never grows" };
console.log(alike, alike.left, Object.hasOwn(alike, "right"), { ...alike });

delete tree.right;
tree.weight = 0.5;
tree.right = null;
tree["le" + "ft"] = "computed";
console.log(tree, tree.left);

class Job {
  constructor(id) {
    this.id = id;
  }
  run() {
    return "inherited";
  }
  set logged(value) {
    console.log("setter", value);
  }
}
const jobs = [new Job(1), new Job(2), Object.freeze(new Job(3))];
for (const job of jobs) {
  try {
    job.logged = job.id;
    if (job.id > 1) job.run = () => "own";
    job.tries = (job.tries ?? 0) + 1;
  } catch (error) {
    console.log(error.name);
  }
  console.log(job.run(), job);
}

const wide = { k0: 0 };
wide.k1 = wide.k2 = wide.k3 = wide.k4 = wide.k5 = wide.k6 = wide.k7 = 1;
wide.k8 = wide.k9 = wide.k10 = wide.k11 = wide.k12 = wide.k13 = wide.k14 = "two";
wide[0] = 3;
for (const key in wide) console.log(key, wide[key]);
