//! Whether a register holds a value, in one of the back end's forms.

use playc::internals::ir::{LARGEST_INT, Repr};
use playc::internals::x64::Form;
use playc_oracle::primitive::number;
use playc_runtime::abi;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    /// Also where the form cannot hold the value, for then nothing may depend on it.
    Same,
    /// A string of the right length, with other units.
    SameLength,
    Other,
}

#[derive(Default)]
pub struct Forms {
    /// Where each object of the interpreter was first seen. Nothing moves, so it stays there.
    addresses: FxHashMap<u64, u64>,
    /// The latest object at each address.
    tenants: FxHashMap<u64, u64>,
}

fn as_number(boxed: u64) -> Option<f64> {
    ((boxed >> abi::TAG_SHIFT).wrapping_sub(abi::TAG_SPECIAL) >= abi::TAG_COUNT).then(|| f64::from_bits(boxed))
}

impl Forms {
    /// `expected` is as [`crate::interpret::Scene::value`] gives it.
    pub fn compare(&mut self, form: Form, expected: u64, answer: u64) -> Likeness {
        let is_same = match (expected >> abi::TAG_SHIFT, form) {
            (abi::TAG_OBJECT, Form::Held(Repr::Boxed | Repr::Object)) => self.is_object(expected, answer),
            (abi::TAG_STRING, Form::Held(Repr::Boxed | Repr::String)) if answer != expected => {
                return if answer >> 32 == expected >> 32 { Likeness::SameLength } else { Likeness::Other };
            }
            _ => holds_primitive(form, expected, answer).unwrap_or(true),
        };
        if is_same { Likeness::Same } else { Likeness::Other }
    }

    fn is_object(&mut self, object: u64, word: u64) -> bool {
        let first = *self.addresses.entry(object).or_insert_with(|| {
            self.tenants.insert(word, object);
            word
        });
        word >> abi::TAG_SHIFT == abi::TAG_OBJECT && word == first && self.tenants[&word] == object
    }
}

/// Nothing if the form cannot hold the value.
fn holds_primitive(form: Form, expected: u64, answer: u64) -> Option<bool> {
    let number = as_number(expected);
    let numeric = || number.or((expected == abi::UNDEFINED).then_some(f64::NAN));
    let integer = |number: f64| (number.abs() <= LARGEST_INT && number.fract() == 0.0).then_some(number as i64 as u64);
    Some(match form {
        Form::Held(Repr::Boxed | Repr::Double) if number.is_some_and(f64::is_nan) => {
            as_number(answer).is_some_and(f64::is_nan)
        }
        Form::Held(Repr::Boxed) => answer == expected,
        Form::Held(Repr::Double) => numeric().map(|_| answer == expected)?,
        Form::Held(Repr::Int) if expected == abi::UNDEFINED => answer == abi::INT_UNDEFINED as u64,
        Form::Held(Repr::Int) => answer == integer(number?)?,
        Form::Held(Repr::Bool) => (expected | 1 == abi::TRUE).then_some(answer == expected & 1)?,
        Form::Operand if numeric()?.is_nan() => f64::from_bits(answer).is_nan(),
        Form::Operand => answer == expected,
        Form::IntOrNan if numeric()?.is_nan() => answer == i64::MIN as u64,
        Form::IntOrNan => answer == integer(number?)?,
        Form::Floor => answer == integer(number?.floor())?,
        Form::Wrapped => answer as i32 == number::to_int32(numeric()?),
        Form::Held(Repr::Object | Repr::String | Repr::Unused) | Form::Shape => return None,
    })
}
