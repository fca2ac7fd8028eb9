import { produce, enableMapSet, enablePatches, produceWithPatches } from "immer";
enableMapSet();
enablePatches();
const base = { a: [1, 2], m: new Map([["k", { v: 1 }]]), same: {} };
const next = produce(base, (d: any) => {
  d.a.push(3);
  d.m.get("k").v = 2;
});
console.log(
  next.a,
  next.m.get("k"),
  next.same === base.same,
  Object.isFrozen(next),
  produceWithPatches({ x: 1 }, (d: any) => {
    d.x = 2;
  })[1],
);
