import markdownit from "markdown-it";
console.log(
  markdownit({ linkify: true, typographer: true }).render(
    '# T\n\n*a* **b** www.example.com "q" &copy;\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n1. x\n   - `y`\n',
  ),
);
