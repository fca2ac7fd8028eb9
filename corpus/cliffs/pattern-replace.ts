// `replace` with a callback, on a long text.
let text = "";
for (let i = 0; i < 5000; i++) text += `Dear {{name_${i % 7}}}, your order-number-${i} of {{count}} items has left. `;
let total = 0;
for (let round = 0; round < 100; round++) {
  const filled = text.replace(/\{\{(\w+)\}\}/g, (_, key: string) => `${key.length + round}`);
  total += filled.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase()).length;
}
console.log(total);
