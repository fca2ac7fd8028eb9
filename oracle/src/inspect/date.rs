//! A time value in the form of ISO 8601.

use jiff::Timestamp;
use jiff::tz::Offset;

/// The calendar repeats itself after 400 years, which brings any `Date` within `jiff`'s range.
const CYCLE: i64 = 146_097 * 86_400_000;

pub(super) fn show(time: f64) -> String {
    if time.is_nan() {
        return "Invalid Date".to_owned();
    }
    let (cycles, rest) = ((time as i64).div_euclid(CYCLE), (time as i64).rem_euclid(CYCLE));
    let moment = Offset::UTC.to_datetime(Timestamp::from_millisecond(rest).expect("within 400 years of 1970"));
    let year = i64::from(moment.year()) + 400 * cycles;
    let year = if (0..=9999).contains(&year) { format!("{year:04}") } else { format!("{year:+07}") };
    format!("{year}{}", moment.strftime("-%m-%dT%H:%M:%S%.3fZ"))
}
