import { minimatch, braceExpand } from "minimatch";
console.log(minimatch("a/b/c.js", "**/*.@(js|ts)"), minimatch("é", "[[:alpha:]]"), braceExpand("a{1..3}{x,y}"));
