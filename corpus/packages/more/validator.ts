import v from "validator";
console.log(
  v.isEmail("a@b.co"),
  v.isURL("https://x.org/a?b=1"),
  v.isIBAN("DE89370400440532013000"),
  v.normalizeEmail("A.B+c@gmail.com"),
  v.isISO8601("2020-02-30", { strict: true }),
);
