// A rejection counts as unhandled only once no job is left, and then ends the program before any timer.
const late = Promise.reject(new Error("handled in time"));
queueMicrotask(() => late.catch((error) => console.log(error.message)));
setTimeout(() => console.log("never"));
(async () => {
  await null;
  throw new Error("unhandled");
})();
Promise.resolve().then().then().then(() => console.log("last job"));
