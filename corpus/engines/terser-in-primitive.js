// terser 5.51.4 --module --compress --mangle --keep-fnames --keep-classnames drops the TypeError.
try {
  "" in 0;
  console.log();
} catch {}
