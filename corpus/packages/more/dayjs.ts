import dayjs from "dayjs";
import relative from "dayjs/plugin/relativeTime.js";
dayjs.extend(relative);
const d = dayjs("2024-02-29T12:30:00");
console.log(
  d.add(1, "year").format("YYYY-MM-DD dddd HH:mm"),
  d.diff("2020-01-01", "month"),
  d.endOf("month").unix(),
  d.from(dayjs("2023-01-01")),
);
