console.log("throws");
throw new Error("once");
