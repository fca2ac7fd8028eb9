import "./root.js";

await 0;
console.log("leaf");
