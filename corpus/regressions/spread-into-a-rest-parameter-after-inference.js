const g = (...b) => b[1];
console.log(g.bind(0, 0).bind()(1));
