// esbuild 0.28.2: folds the operand of delete to a variable, which does not parse.
let a;
delete { "-1": a }["-1"];
