import Decimal from "decimal.js";
Decimal.set({ precision: 40 });
console.log(
  Decimal.acos(-1).toString(),
  new Decimal(2).ln().toString(),
  new Decimal("1e-7").toFraction(1000).join("/"),
  new Decimal(255.5).toHexadecimal(),
);
