const numbers = [0, -1234.5678, 0.005, 1e21];
const styles = [
  {},
  { style: "percent", maximumFractionDigits: 1 },
  { style: "currency", currency: "USD" },
  { style: "currency", currency: "JPY" },
  { minimumFractionDigits: 2, useGrouping: false },
];
for (const options of styles) console.log(numbers.map(new Intl.NumberFormat("en-US", options).format));
const date = new Date(Date.UTC(2024, 1, 29, 13, 5, 9));
for (const options of [
  {},
  { dateStyle: "full" },
  { dateStyle: "medium", timeStyle: "short" },
  { year: "numeric", month: "long" },
  { weekday: "short", hour: "2-digit", minute: "2-digit", hour12: false },
]) {
  console.log(new Intl.DateTimeFormat("en-US", { ...options, timeZone: "UTC" }).format(date));
}
console.log(
  date.toLocaleDateString("en-US", { month: "short", day: "numeric", timeZone: "UTC" }),
  (2.5).toLocaleString("en-US", { maximumFractionDigits: 0 }),
);
console.log(["a10", "a2", "A1"].sort((a, b) => a.localeCompare(b, "en", { numeric: true })));
