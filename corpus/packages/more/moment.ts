import moment from "moment";
const m = moment.utc("2024-02-29 12:30", "YYYY-MM-DD HH:mm");
console.log(
  m.clone().add(13, "months").format("LLLL"),
  m.isoWeek(),
  moment.duration(98765432).humanize(),
  m.toISOString(),
);
