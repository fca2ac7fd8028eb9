const attempt = (action, text) => {
  try {
    return action(text);
  } catch (error) {
    return error.name;
  }
};
for (const text of ["a b/c?d=e&f#g", "-_.!~*'()@+", "\x7f\x80é€😀", "\ud800", ""]) {
  console.log(attempt(encodeURI, text), attempt(encodeURIComponent, text), escape(text), unescape(escape(text)) === text);
}
for (const text of ["%41%2f%23", "%e2%82%AC%F0%9F%98%80", "%", "%4", "%zz", "%80", "%C0%80", "%E2%82", "%ED%A0%80", "%F4%90%80%80", "%FF", "%u0041%u00"]) {
  console.log(attempt(decodeURI, text), attempt(decodeURIComponent, text), escape(unescape(text)));
}
