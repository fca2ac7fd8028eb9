// Corners of patterns that scripts/parsers found.
function show(source, flags, text = "", lastIndex = 0) {
  try {
    const pattern = Object.assign(new RegExp(source, flags), { lastIndex });
    const match = pattern.exec(text);
    console.log(JSON.stringify([source, flags, match, match?.index, text.split(pattern)]));
  } catch (error) {
    console.log(JSON.stringify([source, flags, error.name]));
  }
}

// Syntax.
for (const flags of ["", "u", "v"]) {
  for (const source of ["[\\c]", "[\\cJ]", "[\\c_]", "[\\c-d]", "\\", "\\\ud83d", "\\p{RGI_None}", "\ud83d\\ude00"]) {
    show(source, flags, "\x1f\nc\\😀");
  }
}
for (const source of ["(?<n>a)(?<\\u006e>b)", "(?<\\u{6e}>a)\\k<n>", "(?s:a)\\1", "a{1,99999999999999999999}"]) {
  show(source, "", "aa\x01");
}
show("a{3000000000,2500000000}", "", "a");

// Between the halves of a pair.
for (const flags of ["u", "v", "uy", "vy"]) {
  for (const source of ["\\B", "()\\B\\1", "(\\1)\\B", "(?<n>\\k<n>)\\B", "(x)?\\B\\1", "(?:)"]) show(source, flags, "a😀b", 2);
}
