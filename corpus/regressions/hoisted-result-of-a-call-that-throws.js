for (const a of [0]) {
  try {
    console.log(((b) => {
      synchronized(new Set().has(0) ? {} : 0, () => {});
      return [0, [{ a: 1 }, { a: 0 }][b], new Array().fill()];
    })(-100 >>> 31)[1].a);
  } catch {}
}
console.log("done");
