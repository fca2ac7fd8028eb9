//! The services that take and give only primitives.

use std::hash::BuildHasher;

use playc_syntax::Service;
use rustc_hash::FxBuildHasher;

use super::{Text, Value, number};

/// The result, and about how many code units it took reading. `None` for any other service, and for operands that
/// break the terms of this one.
pub fn apply<O: PartialEq>(service: Service, operands: &[Value<O>]) -> Option<(Value<O>, usize)> {
    use Value::{Number, String};
    let integer = |number: &f64, most: usize| number::to_index(*number).map(|n| n as usize).filter(|&n| n <= most);
    let made = |text: Text| (text.clone().into(), text.len());
    Some(match (service, operands) {
        (Service::Hash, [String(text)]) => (hash(&*text.units()), text.len()),
        // Adding 0 makes -0 the same key as 0.
        (Service::Hash, [Number(number)]) if !number.is_nan() => (hash((number + 0.0).to_bits()), 0),
        (Service::Hash, [Value::Symbol(symbol)]) => (hash(symbol), 0),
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
        (Service::ToUpperCase, [String(text)]) => made(text.map_well_formed(str::to_uppercase)),
        (Service::ToLowerCase, [String(text)]) => made(text.map_well_formed(str::to_lowercase)),
        (Service::ToFixed, [Number(number), Number(digits)]) if number.abs() < 1e21 => {
            made(number::to_fixed(*number, integer(digits, 100)?).into())
        }
        (Service::ToExponential, [Number(number), Number(digits)]) if number.is_finite() => {
            made(number::to_exponential(*number, integer(digits, 100)?).into())
        }
        _ => return None,
    })
}

fn hash<O>(key: impl std::hash::Hash) -> Value<O> {
    // The product carries every bit of the hash into the top 30.
    Value::Number((FxBuildHasher.hash_one(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 34) as f64)
}
