console.log("waits");
await new Promise((resolve) => setTimeout(resolve, 1));
console.log("has waited");
