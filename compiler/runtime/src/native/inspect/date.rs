//! A time value in the form of ISO 8601.

use alloc::format;
use alloc::string::String;

const DAY: i64 = 86_400_000;
const DAYS_IN_400_YEARS: i64 = 146_097;
const DAYS_FROM_1970_TO_2000: i64 = 10_957;

pub fn show(time: f64) -> String {
    if time.is_nan() {
        return "Invalid Date".into();
    }
    let (days, within) = ((time as i64).div_euclid(DAY) - DAYS_FROM_1970_TO_2000, (time as i64).rem_euclid(DAY));
    let (mut year, mut day) = (2000 + 400 * days.div_euclid(DAYS_IN_400_YEARS), days.rem_euclid(DAYS_IN_400_YEARS));
    let leap_day = |year: i64| i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
    while day >= 365 + leap_day(year) {
        (day, year) = (day - 365 - leap_day(year), year + 1);
    }
    let (lengths, mut month) = ([31, 28 + leap_day(year), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], 0);
    while day >= lengths[month] {
        (day, month) = (day - lengths[month], month + 1);
    }
    let year = if (0..=9999).contains(&year) { format!("{year:04}") } else { format!("{year:+07}") };
    let (hour, minute, second) = (within / 3_600_000, within / 60_000 % 60, within / 1000 % 60);
    format!("{year}-{:02}-{:02}T{hour:02}:{minute:02}:{second:02}.{:03}Z", month + 1, day + 1, within % 1000)
}
