// Nothing else spells these names, so only the joined literals bring the methods in.
console.log([3, 1, 2]["toSor" + "ted"](), "ab"["pad" + "St" + "art"](4, "-"));
console.log("1" + "2" + 3, 1 + 2 + "3", "" + "");
