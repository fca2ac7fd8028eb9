function show(value, depth) {
  let text = "";
  if (typeof value === "string") {
    for (let i = 0; i < value.length; i++) {
      const code = value.charCodeAt(i);
      text += code < 32 || code > 126 || code === 34 || code === 60 ? "<" + code + ">" : value[i];
    }
    return '"' + text + '"';
  }
  if (typeof value === "symbol") return "symbol";
  if (typeof value === "function") return "callable";
  if (typeof value !== "object" || value === null) return value === 0 && 1 / value < 0 ? "-0" : "" + value;
  if (value instanceof Error) return "error " + value.name;
  if (depth > 4) return "deep";
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) text += (i > 0 ? ", " : "") + (i in value ? show(value[i], depth + 1) : "hole");
    return "[" + text + "]";
  }
  function add(item, key) {
    text += " " + show(key, depth + 1) + ": " + show(item, depth + 1);
  }
  const keys = Object.keys(value);
  for (let i = 0; i < keys.length; i++) add(value[keys[i]], keys[i]);
  if (value.size > 0 && value.forEach) value.forEach(add);
  return "{" + text + " }";
}
