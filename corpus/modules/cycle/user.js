import "./leaf.js";

console.log("the importer of the leaf waits for all of its cycle");
