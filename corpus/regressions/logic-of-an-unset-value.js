try {
  console.log((() => {
    (0 in {} ? () => {} : false)();
  })());
} catch {}
