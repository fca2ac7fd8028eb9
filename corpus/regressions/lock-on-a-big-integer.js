try {
  synchronized(1n, () => console.log("locked"));
} catch (error) {
  console.log(error.name);
}
