import "./leaf.js";

await 0;
console.log("root");
