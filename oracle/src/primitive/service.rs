//! The services that take and give only primitives.

use std::hash::BuildHasher;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use playc_syntax::Service;
use rustc_hash::FxBuildHasher;

use super::pattern::Patterns;
use super::{Text, Value, number};

/// What one turn of the event loop is taken to last, in milliseconds, so that a timer expires while others spin.
const TURN: f64 = 0.001;

/// What the services keep from one call to the next.
#[derive(Default)]
pub struct Services {
    /// The milliseconds that the program has pretended to wait.
    pub waited: f64,
    patterns: Patterns,
}

impl Services {
    /// The result, and about how many code units it took reading. `None` for any other service, and for operands that
    /// break the terms of this one. A search that takes more than `steps_left` gives up, and reports more work than that.
    pub fn apply<O: PartialEq>(
        &mut self,
        service: Service,
        operands: &[Value<O>],
        steps_left: u64,
    ) -> Option<(Value<O>, usize)> {
        use Value::{Number, String};
        Some(match (service, operands) {
            (Service::WaitUntil, [Number(time)]) => {
                self.waited = time.max(self.waited + TURN);
                (Number(self.waited), 0)
            }
            (Service::CompilePattern, [String(source), String(flags)]) => {
                (self.patterns.compile(source, flags).map_or(Value::Undefined, String), 64 * source.len())
            }
            (Service::MatchPattern, [String(pattern), String(text), Number(from)]) => {
                let from = number::to_index(*from).map(|from| from as usize).filter(|&from| from <= text.len())?;
                let (is_found, steps) = self.patterns.search(pattern, text, from, steps_left as usize)?;
                (is_found.into(), 16 * steps)
            }
            (Service::Capture, [Number(index)]) => (Number(self.patterns.capture(number::to_index(*index)?)?), 0),
            _ => return apply_pure(service, operands),
        })
    }
}

/// What a system call gives where there are no files, and standard input is empty.
pub fn isolated_result<O>(number: i64, operands: &[Value<O>]) -> f64 {
    match (number, operands) {
        (libc::SYS_read, _) => 0.0,
        (libc::SYS_poll, _) => 1.0,
        (libc::SYS_open, [_, Value::Number(flags), ..]) if *flags as i32 & libc::O_CREAT != 0 => (-libc::EACCES).into(),
        _ => (-libc::ENOENT).into(),
    }
}

fn apply_pure<O: PartialEq>(service: Service, operands: &[Value<O>]) -> Option<(Value<O>, usize)> {
    use Value::{Number, String};
    let integer = |number: &f64, most: usize| number::to_index(*number).map(|n| n as usize).filter(|&n| n <= most);
    let made = |text: Text| (text.clone().into(), text.len());
    Some(match (service, operands) {
        (Service::Hash, [String(text)]) => (hash(&*text.units()), text.len()),
        // Adding 0 makes -0 the same key as 0.
        (Service::Hash, [Number(number)]) if !number.is_nan() => (hash((number + 0.0).to_bits()), 0),
        (Service::Hash, [Value::Symbol(symbol)]) => (hash(symbol), 0),
        (Service::Hash, [Value::BigInt(big)]) => (hash(big), 0),
        (Service::Description, [Value::Symbol(symbol)]) => (symbol.description().map_or(Value::Undefined, String), 0),
        (Service::Hash, [_]) => (Number(0.0), 0),
        (Service::Substring, [String(text), start, end]) => {
            let end = integer(&end.to_number(), text.len())?;
            made(text.units()[integer(&start.to_number(), end)?..end].into())
        }
        (Service::FromCharCode, [Number(unit)]) => made(vec![integer(unit, 0xffff)? as u16].into()),
        (Service::IndexOf, [String(text), String(needle), Number(from)]) => {
            let from = integer(from, text.len())?;
            let found = text.find(needle, from);
            (Number(found.map_or(-1.0, |index| index as f64)), found.unwrap_or(text.len()) - from + needle.len())
        }
        (Service::Environment | Service::Frames | Service::FramesText, _) => made(Text::default()),
        (Service::Flush, []) => (Number(0.0), 0),
        (Service::ToUpperCase, [String(text)]) => made(text.map_well_formed(str::to_uppercase)),
        (Service::ToLowerCase, [String(text)]) => made(text.map_well_formed(str::to_lowercase)),
        (Service::ToFixed, [Number(number), Number(digits)]) if number.abs() < 1e21 => {
            made(number::to_fixed(*number, integer(digits, 100)?).into())
        }
        (Service::ToExponential, [Number(number), Number(digits)]) if number.is_finite() => {
            made(number::to_exponential(*number, integer(digits, 100)?).into())
        }
        (Service::ZoneOffset | Service::ZoneName, [Number(time)]) => {
            let zone = TimeZone::system();
            let then = zone.to_offset_info(Timestamp::from_millisecond(*time as i64).ok()?);
            let offset = Number(f64::from(then.offset().seconds()) * 1000.0);
            if service == Service::ZoneOffset { (offset, 0) } else { made(then.abbreviation().into()) }
        }
        _ => return None,
    })
}

fn hash<O>(key: impl std::hash::Hash) -> Value<O> {
    // The product carries every bit of the hash into the top 30.
    Value::Number((FxBuildHasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 34) as f64)
}
