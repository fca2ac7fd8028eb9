//! Addition and the comparisons, on any values.

use core::cmp::Ordering;

use super::convert::{Hint, refuse_symbol, to_primitive};
use crate::native::cell::value::Value;
use crate::native::error::Completion;
use crate::native::primitive::{number_of, primitive_to_string};
use crate::native::string::concat::concat;
use crate::native::string::methods::{string_compare, string_equal};
use crate::native::thread::Thread;

/// Both are converted before either is refused.
#[inline]
fn primitives(thread: &Thread, left: Value, right: Value, hint: Hint) -> Completion<(Value, Value)> {
    let (left, right) = (to_primitive(thread, left, hint)?, to_primitive(thread, right, hint)?);
    Ok((refuse_symbol(thread, left)?, refuse_symbol(thread, right)?))
}

pub fn add(thread: &Thread, left: Value, right: Value) -> Completion {
    if let Some((left, right)) = left.string().zip(right.string()) {
        return Ok(concat(thread, left, right).into());
    }
    let (left, right) = primitives(thread, left, right, Hint::Default)?;
    if left.string().is_none() && right.string().is_none() {
        return Ok((number_of(left) + number_of(right)).into());
    }
    let [left, right] = [left, right].map(|value| value.string().unwrap_or_else(|| primitive_to_string(thread, value)));
    Ok(concat(thread, left, right).into())
}

fn compare(thread: &Thread, left: Value, right: Value) -> Completion<Option<Ordering>> {
    let (left, right) = primitives(thread, left, right, Hint::Number)?;
    Ok(match (left.string(), right.string()) {
        (Some(left), Some(right)) => Some(string_compare(thread, left, right).cmp(&0)),
        _ => number_of(left).partial_cmp(&number_of(right)),
    })
}

pub fn less(thread: &Thread, left: Value, right: Value) -> Completion<bool> {
    Ok(compare(thread, left, right)?.is_some_and(Ordering::is_lt))
}

pub fn less_equal(thread: &Thread, left: Value, right: Value) -> Completion<bool> {
    Ok(compare(thread, left, right)?.is_some_and(Ordering::is_le))
}

pub fn greater(thread: &Thread, left: Value, right: Value) -> Completion<bool> {
    Ok(compare(thread, left, right)?.is_some_and(Ordering::is_gt))
}

pub fn greater_equal(thread: &Thread, left: Value, right: Value) -> Completion<bool> {
    Ok(compare(thread, left, right)?.is_some_and(Ordering::is_ge))
}

pub fn loose_equal(thread: &Thread, left: Value, right: Value) -> Completion<bool> {
    if left.is_nullish() || right.is_nullish() {
        return Ok(left.is_nullish() && right.is_nullish());
    }
    if let Some((left, right)) = left.string().zip(right.string()) {
        return Ok(string_equal(thread, left, right));
    }
    if left.object().is_some() && right.object().is_some() {
        return Ok(left == right);
    }
    let (left, right) = (to_primitive(thread, left, Hint::Default)?, to_primitive(thread, right, Hint::Default)?);
    if left.symbol().or(right.symbol()).is_some() {
        return Ok(left == right);
    }
    Ok(!left.is_nullish() && !right.is_nullish() && compare(thread, left, right)?.is_some_and(Ordering::is_eq))
}
