import postcss from "postcss";
const plugin = {
  postcssPlugin: "p",
  Declaration: {
    color: (d: any) => {
      d.value = "blue";
    },
  },
};
console.log(
  (
    await postcss([plugin]).process("a { color: red; /* c */ margin: 0 }\n@media x { b { color: #fff } }", {
      from: undefined,
    })
  ).css,
);
