import ms from "ms";
console.log(ms("2.5 days"), ms(123456, { long: true }), ms("-3h"));
