// terser 5.51.4 --module --compress --mangle --keep-fnames --keep-classnames drops the RangeError.
try {
  [].length = 0.5;
} catch {
  console.log();
}
