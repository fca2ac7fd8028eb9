// variant: O2 only=infer,inline,scalar-replace thresholds=40,120,0,4 checked graph infer/spare-nodes=1 inline/most-phis=4 scalar-replace/effort=2 scalar-replace/most-returned-parts=2
let a;
Promise.try(async function () {
  let b = { b: await 0 };
  if (await 0) {
    a = b;
  }
});
