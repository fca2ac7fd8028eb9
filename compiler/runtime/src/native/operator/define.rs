//! Writing, defining and deleting own properties, where that may throw.

use super::convert::{to_key, to_number};
use crate::abi;
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::value::Value;
use crate::native::error::{self, Completion, type_error};
use crate::native::object::key::Key;
use crate::native::object::own::{OwnProperty, put, remove, require_changeable};
use crate::native::object::{array, set_slot, table};
use crate::native::primitive::to_int32;
use crate::native::process;
use crate::native::thread::Thread;

/// Overwrites a data property that is writable.
#[inline]
pub fn write(thread: &Thread, object: Object, place: OwnProperty, value: Value) -> Completion<()> {
    match place {
        OwnProperty::Slot(index) => set_slot(thread, object, index, value),
        OwnProperty::InTable(entry) => table::overwrite(thread, object, entry, value),
        OwnProperty::Element(index) => array::store(thread, ArrayCell::of(object), index as usize, value),
        OwnProperty::ArrayLength => return set_length(thread, ArrayCell::of(object), value),
        OwnProperty::Implied(_) | OwnProperty::Accessor { .. } => unreachable!(),
    }
    Ok(())
}

fn set_length(thread: &Thread, array: &'static ArrayCell, value: Value) -> Completion<()> {
    // The language converts it twice.
    let length = to_int32(thread, to_number(thread, value)?) as u32;
    if f64::from(length) != to_number(thread, value)? {
        return Err(error::raise(thread, abi::RANGE_ERROR, format_args!("invalid array length")));
    }
    array::resize(thread, array, length as usize);
    Ok(())
}

pub fn create(thread: &Thread, object: Object, key: Key, value: Value, enumerable: bool) -> Completion<()> {
    if object.is_frozen() && key.is_public() {
        return type_error!(thread, "cannot define the property `{key}` of a frozen object");
    }
    require_changeable(object, key);
    match (key, object.array()) {
        _ if object.typed().is_some() && (key.is_numeric() || key.is_length()) => {
            process::unsupported(format_args!("defining the property `{key}` of a typed array"))
        }
        (Key::Index(index), Some(array)) => array::store(thread, array, index as usize, value),
        (_, Some(_)) if key.is_length() => return type_error!(thread, "cannot redefine the length of an array"),
        _ => put(thread, object, key, value, enumerable),
    }
    Ok(())
}

fn define_as(thread: &Thread, object: Value, key: Value, value: Value, enumerable: bool) -> Completion<()> {
    let key = to_key(thread, key)?;
    let Some(object) = object.object() else { return type_error!(thread, "cannot define `{key}` on a primitive") };
    create(thread, object, key, value, enumerable)
}

pub fn define(thread: &Thread, object: Value, key: Value, value: Value) -> Completion<()> {
    define_as(thread, object, key, value, true)
}

pub fn define_hidden(thread: &Thread, object: Value, key: Value, value: Value) -> Completion<()> {
    define_as(thread, object, key, value, false)
}

pub fn delete(thread: &Thread, target: Value, key: Value) -> Completion<bool> {
    if target.is_nullish() {
        return type_error!(thread, "cannot delete a property of null or undefined");
    }
    let key = to_key(thread, key)?;
    let is_deleted = match (target.object(), target.string(), key) {
        (Some(object), ..) => remove(thread, object, key),
        (_, Some(string), Key::Index(index)) => index as usize >= string.len(),
        (_, string, _) => string.is_none() || !key.is_length(),
    };
    if is_deleted { Ok(true) } else { type_error!(thread, "cannot delete the property `{key}`") }
}
