// terser 5.51.4 --module --compress --mangle --keep-fnames --keep-classnames drops the TypeError.
try {
  0 instanceof "";
} catch {
  console.log();
}
