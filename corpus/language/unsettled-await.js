try {
  await new Promise(() => console.log("waiting"));
} finally {
  console.log("never");
}
