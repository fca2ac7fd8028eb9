console.log(typeof Symbol.for());
