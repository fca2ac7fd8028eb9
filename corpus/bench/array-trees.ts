// Trees whose nodes are short arrays, made and dropped at once.
type Tree = Tree[];

function grow(depth: number): Tree {
  if (depth === 0) return [];
  const children: Tree = [];
  for (let i = 0; i < 2 + (depth % 3); i++) children.push(grow(depth - 1));
  return children;
}
function count(tree: Tree): number {
  return tree.reduce((sum, child) => sum + count(child), 1);
}

function main(): void {
  let total = 0;
  for (let round = 0; round < 600; round++) total += count(grow(7 + (round % 3)));
  console.log(total);
}

main();
