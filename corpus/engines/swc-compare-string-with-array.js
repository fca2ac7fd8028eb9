// swc 1.16.32: compares a string and an array as numbers.
console.log("a" > []);
