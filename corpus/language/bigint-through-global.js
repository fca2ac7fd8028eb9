console.log(globalThis.BigInt("12"), typeof globalThis["Big" + "Int"]);
