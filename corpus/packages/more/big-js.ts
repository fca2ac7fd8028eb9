import Big from "big.js";
console.log(
  new Big("0.1").plus("0.2").toString(),
  new Big(2).sqrt().toFixed(18),
  new Big(7).pow(40).div(3).toExponential(10),
);
