import Fuse from "fuse.js";
console.log(
  new Fuse([{ t: "old man's war" }, { t: "the lock artist" }, { t: "html5" }], {
    keys: ["t"],
    includeScore: true,
  }).search("lok artst"),
);
