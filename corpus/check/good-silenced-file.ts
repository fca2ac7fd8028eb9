// @ts-nocheck
const size: number = "1";
console.log(size.length);
