// esbuild 0.28.2: folds the operand of delete to a variable, which does not parse.
// https://tc39.es/ecma262/#sec-delete-operator-static-semantics-early-errors
let a;
delete { "-1": a }["-1"];
