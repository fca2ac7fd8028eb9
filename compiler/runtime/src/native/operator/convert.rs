//! The conversions that may call the methods of an object.

use super::call::call_with;
use super::read::get_key;
use crate::native::cell::string::{Str, literal};
use crate::native::cell::value::Value;
use crate::native::error::{Completion, type_error};
use crate::native::object::key::Key;
use crate::native::primitive::{number_of, primitive_to_string};
use crate::native::string::concat::flatten;
use crate::native::thread::Thread;

/// Tries the two methods in turn.
fn convert(thread: &Thread, value: Value, methods: [Str; 2]) -> Completion {
    for name in methods {
        let method = get_key(thread, value, Key::name(name))?;
        if method.function().is_some() {
            let result = call_with(thread, method, value, &[])?;
            if result.object().is_none() {
                return Ok(result);
            }
        }
    }
    type_error!(thread, "cannot convert an object to a primitive value")
}

#[inline]
pub fn to_primitive(thread: &Thread, value: Value) -> Completion {
    if value.object().is_none() {
        Ok(value)
    } else {
        convert(thread, value, [literal!("valueOf"), literal!("toString")])
    }
}

pub fn to_number(thread: &Thread, value: Value) -> Completion<f64> {
    Ok(number_of(to_primitive(thread, value)?))
}

pub fn to_string(thread: &Thread, mut value: Value) -> Completion<Str> {
    if value.object().is_some() {
        value = convert(thread, value, [literal!("toString"), literal!("valueOf")])?;
    }
    Ok(primitive_to_string(thread, value))
}

#[inline]
pub fn to_key(thread: &Thread, value: Value) -> Completion<Key> {
    if let Some(index) = Key::index_of(value) {
        return Ok(Key::Index(index));
    }
    let string = value.string().map_or_else(|| to_string(thread, value), Ok)?;
    Ok(Key::name(flatten(thread, string)))
}
