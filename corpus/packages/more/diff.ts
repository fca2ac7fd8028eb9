import { createPatch, applyPatch, diffWords } from "diff";
const p = createPatch("f", "a\nb\nc\n", "a\nx\nc\nd\n");
console.log(p, applyPatch("a\nb\nc\n", p), diffWords("the quick fox", "the slow fox"));
