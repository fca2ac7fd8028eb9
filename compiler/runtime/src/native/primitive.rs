//! The conversions and operators that look into no object.

use alloc::format;
use alloc::string::String;
use core::arch::asm;

use super::cell::string::{Str, literal};
use super::cell::value::{Unboxed, Value};
use super::number::{self, Numeral, number_to_string};
use super::string::concat::flatten;
use super::string::lasting;
use super::string::methods::string_equal;
use super::sys;
use super::thread::Thread;
use crate::abi;

pub fn primitive_to_number(_: &Thread, value: Value) -> f64 {
    number_of(value)
}

pub fn number_of(value: Value) -> f64 {
    match value.unbox() {
        Unboxed::Number(number) => number,
        Unboxed::String(string) => number::parse(string),
        Unboxed::Boolean(truth) => f64::from(truth),
        Unboxed::Null => 0.0,
        Unboxed::Undefined | Unboxed::Symbol(_) | Unboxed::Object(_) => f64::NAN,
    }
}

pub fn primitive_to_string(thread: &Thread, value: Value) -> Str {
    match value.unbox() {
        Unboxed::String(string) => lasting(thread, string),
        Unboxed::Number(number) => number_to_string(thread, number),
        Unboxed::Boolean(true) => literal!("true"),
        Unboxed::Boolean(false) => literal!("false"),
        Unboxed::Null => literal!("null"),
        Unboxed::Undefined | Unboxed::Symbol(_) | Unboxed::Object(_) => literal!("undefined"),
    }
}

pub fn to_boolean(_: &Thread, value: Value) -> bool {
    match value.unbox() {
        Unboxed::Number(number) => number.abs() > 0.0,
        Unboxed::String(string) => string.len() > 0,
        Unboxed::Boolean(truth) => truth,
        Unboxed::Symbol(_) | Unboxed::Object(_) => true,
        Unboxed::Undefined | Unboxed::Null => false,
    }
}

pub fn to_int32(_: &Thread, number: f64) -> i64 {
    // The remainder of an infinity is NaN, which converts to zero.
    let small = if number.abs() < (1u64 << 63) as f64 { number } else { sys::fmod(number, (1u64 << 32) as f64) };
    (small as i64 as i32).into()
}

pub fn type_of(_: &Thread, value: Value) -> Str {
    match value.unbox() {
        Unboxed::Undefined => literal!("undefined"),
        Unboxed::Boolean(_) => literal!("boolean"),
        Unboxed::Number(_) => literal!("number"),
        Unboxed::String(_) => literal!("string"),
        Unboxed::Symbol(_) => literal!("symbol"),
        Unboxed::Object(object) if object.is_function() => literal!("function"),
        Unboxed::Null | Unboxed::Object(_) => literal!("object"),
    }
}

pub fn strict_equal(thread: &Thread, left: Value, right: Value) -> bool {
    left.number().map_or_else(|| same_value(thread, left, right), |left| Some(left) == right.number())
}

pub fn same_value(thread: &Thread, left: Value, right: Value) -> bool {
    match (left.string(), right.string()) {
        (Some(left), Some(right)) => string_equal(thread, left, right),
        _ => left == right || [left, right].iter().all(|value| value.number().is_some_and(f64::is_nan)),
    }
}

pub fn remainder(_: &Thread, left: f64, right: f64) -> f64 {
    if left.abs() < right.abs() {
        left
    } else if left.is_finite() && right.is_normal() {
        remainder_of_sizes(left.abs(), right.abs()).copysign(left)
    } else {
        sys::fmod(left, right)
    }
}

/// The C library may take one bit at a time. This takes 63, by a division of two words.
fn remainder_of_sizes(left: f64, right: f64) -> f64 {
    let split = |number: f64| (number.to_bits() & ((1 << 52) - 1) | 1 << 52, number.to_bits() >> 52);
    let ((dividend, high), (divisor, low)) = (split(left), split(right));
    let (mut rest, mut shift) = (dividend, high - low);
    loop {
        // `rest` is less than twice the divisor, so the quotient fits a word.
        let step = shift.min(63);
        let shifted = u128::from(rest) << step;
        // SAFETY: it cannot overflow.
        unsafe {
            asm!(
                "div {}",
                in(reg) divisor, inout("rax") shifted as u64 => _, inout("rdx") (shifted >> 64) as u64 => rest,
                options(pure, nomem, nostack),
            );
        }
        shift -= step;
        if shift == 0 {
            break;
        }
    }
    // Both steps are exact: the result is a multiple of the divisor's last place, and below the divisor.
    rest as i64 as f64 / (1u64 << 52) as f64 * f64::from_bits(low << 52)
}

pub fn power(_: &Thread, left: f64, right: f64) -> f64 {
    // C makes these 1.
    if left.abs() == 1.0 && !right.is_finite() { f64::NAN } else { sys::pow(left, right) }
}

pub fn round(_: &Thread, number: f64) -> f64 {
    let below = sys::floor(number);
    if number - below >= 0.5 { (below + 1.0).copysign(number) } else { below }
}

/// Neighbors get neighboring hashes, so that a table filled in order stays in the cache and has no collisions. The
/// shifted term spreads the multiples of a power of two.
#[inline(always)]
pub fn hash_integer(integer: i64) -> u32 {
    let (high, low) = ((integer >> 14) as u64, integer as u32 & 0x3FFF);
    (if high == 0 { 0 } else { abi::finish_hash(high) } + low + (low >> 6)) % (1 << 30)
}

pub fn hash(thread: &Thread, value: Value) -> i64 {
    i64::from(match value.unbox() {
        Unboxed::String(string) => flatten(thread, string).flat_hash(),
        Unboxed::Number(number) if number as i64 as f64 == number => hash_integer(number as i64),
        Unboxed::Number(number) if number.is_nan() => 0,
        _ => abi::finish_hash(value.0),
    })
}

/// A short description for messages, which is also how a primitive prints at the top level.
pub fn brief(value: Value) -> String {
    match value.unbox() {
        Unboxed::Undefined => "undefined".into(),
        Unboxed::Null => "null".into(),
        Unboxed::Boolean(truth) => format!("{truth}"),
        Unboxed::Number(_) if value == Value::from(-0.0) => "-0".into(),
        Unboxed::Number(number) => Numeral::of(number).as_str().into(),
        Unboxed::String(string) => string.text(),
        Unboxed::Symbol(symbol) => format!("Symbol({symbol})"),
        Unboxed::Object(object) if object.is_function() => "a function".into(),
        Unboxed::Object(_) => "an object".into(),
    }
}
