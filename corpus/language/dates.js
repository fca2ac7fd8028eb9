// Nothing here depends on the time zone.
for (const time of [0, -1, 951782400000, 1709251199999, -62198755200000, 8.64e15, -8.64e15, 8.64e15 + 1, NaN]) {
  const date = new Date(time);
  console.log(date, date.toUTCString(), JSON.stringify(date), date.getUTCDay(), date.getUTCMonth(), date.getUTCMilliseconds());
}
console.log(Date.UTC(99), Date.UTC(2020, 13, -3, 25, 61, 1.9), Date.UTC(), Date.UTC(2020, Infinity));

const local = new Date(2021, 0, 31, 12, 30);
local.setMonth(1);
local.setHours(36, 5);
console.log(local.toDateString(), local.getHours(), local.getMinutes(), local.toLocaleString());
console.log(new Date(NaN).setUTCFullYear(2000), new Date(NaN).setUTCHours(1), new Date(0).setUTCSeconds());
console.log(typeof (local + 1), local - local, local > 0, +new Date(local) === local.getTime(), String(new Date(NaN)));

const zoned = ["2020", "2020-02-30", "2020-13-01", "+002020-01-01T00:00Z", "-000000-01-01T00:00Z", "2020-01-02T03:04:05.6789+01:30",
  "2020-01-02T24:00:00Z", "2020-01-02T24:00:01Z", "2020-01-02T03Z", "2020-01-02 03:04:05 GMT+2", "Thu, 02 Jan 2020 03:04:05 GMT",
  "January 2, 2020 3:04 PM EST", "2 Jan 49 UTC", "1/2/50 10:00 -0130", "Thu Jan 02 2020 03:04:05 GMT-0500 (a (nested) remark)", "never", "1 2 3 4", ""];
console.log(zoned.map(Date.parse));
for (const text of ["2020-01-02T03:04", "2020/1/2", "March 7", "12", "2020-1-2 3:04:05.1"]) {
  console.log(new Date(text).toLocaleString());
}

class Birthday extends Date {
  owner = "someone";
}
console.log(new Birthday(0), { nested: [[new Date(5)]] }, structuredClone(new Date(7)), Object.prototype.toString.call(local));
