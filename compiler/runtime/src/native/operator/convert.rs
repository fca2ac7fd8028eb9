//! The conversions that may call the methods of an object.

use super::call::call_with;
use super::read::get_key;
use crate::native::cell::string::{Str, StringCell, literal};
use crate::native::cell::value::Value;
use crate::native::error::{Completion, type_error};
use crate::native::object::key::Key;
use crate::native::primitive::{number_of, primitive_to_string};
use crate::native::program::descriptor;
use crate::native::string::concat::flatten;
use crate::native::thread::Thread;

#[derive(Clone, Copy)]
pub enum Hint {
    Default,
    Number,
    String,
}

#[inline(never)]
fn convert(thread: &Thread, value: Value, hint: Hint) -> Completion {
    let (value_of, to_string): (Str, Str) = (literal!("valueOf"), literal!("toString"));
    let (hint, methods): (Str, _) = match hint {
        Hint::Default => (literal!("default"), [value_of, to_string]),
        Hint::Number => (literal!("number"), [value_of, to_string]),
        Hint::String => (literal!("string"), [to_string, value_of]),
    };
    // SAFETY: it is null or a static symbol.
    let symbol = unsafe { descriptor().to_primitive.cast::<StringCell>().as_ref() };
    let own_way = symbol.map_or(Ok(Value::UNDEFINED), |symbol| get_key(thread, value, Key::Name(symbol)))?;
    if own_way.is_nullish() {
        for name in methods {
            let method = get_key(thread, value, Key::name(name))?;
            if method.function().is_some()
                && let result = call_with(thread, method, value, &[])?
                && result.object().is_none()
            {
                return Ok(result);
            }
        }
    } else if let result = call_with(thread, own_way, value, &[hint.into()])?
        && result.object().is_none()
    {
        return Ok(result);
    }
    type_error!(thread, "cannot convert an object to a primitive value")
}

/// It may give a symbol.
#[inline(always)]
pub fn to_primitive(thread: &Thread, value: Value, hint: Hint) -> Completion {
    if value.object().is_none() { Ok(value) } else { convert(thread, value, hint) }
}

#[inline]
pub fn refuse_symbol(thread: &Thread, value: Value) -> Completion {
    if value.symbol().is_none() { Ok(value) } else { type_error!(thread, "cannot convert a symbol") }
}

pub fn to_number(thread: &Thread, value: Value) -> Completion<f64> {
    Ok(number_of(refuse_symbol(thread, to_primitive(thread, value, Hint::Number)?)?))
}

pub fn to_string(thread: &Thread, value: Value) -> Completion<Str> {
    Ok(primitive_to_string(thread, refuse_symbol(thread, to_primitive(thread, value, Hint::String)?)?))
}

pub fn to_primitive_key(thread: &Thread, value: Value) -> Completion {
    let key = to_primitive(thread, value, Hint::String)?;
    Ok(if key.symbol().is_some() { key } else { primitive_to_string(thread, key).into() })
}

#[inline]
pub fn to_key(thread: &Thread, value: Value) -> Completion<Key> {
    match value.string() {
        Some(string) => Ok(Key::name(flatten(thread, string))),
        None => Ok(Key::of(thread, to_primitive(thread, value, Hint::String)?)),
    }
}
