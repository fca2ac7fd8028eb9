import Mustache from "mustache";
console.log(
  Mustache.render(
    "{{#l}}<{{n}}|{{{h}}}|{{h}}>{{/l}}{{^z}}none{{/z}} {{>p}}",
    {
      l: [
        { n: 1, h: "<" },
        { n: 2, h: "&" },
      ],
    },
    { p: "P" },
  ),
);
