// A closure among the parameters sees the parameter, and the body its own copy.
function split(a, peek = () => a) { console.log(a); var a = 2; return [a, peek()]; }
function replaced(a, peek = () => a) { var a; function a() {} return [typeof a, peek()]; }
const arrow = (a, bump = () => ++a) => { var a; bump(); return [a, bump()]; };
console.log(split(1), replaced(1), arrow(1));
