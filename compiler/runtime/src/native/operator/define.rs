//! Writing, defining and deleting own properties, where that may throw.

use super::convert::{to_key, to_number};
use super::trap::spring;
use crate::abi::{self, Trap};
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::string::literal;
use crate::native::cell::table::Quirk;
use crate::native::cell::value::Value;
use crate::native::error::{self, Completion, type_error};
use crate::native::object::key::Key;
use crate::native::object::own::{self, PropertyHome, prepare_change, put, remove};
use crate::native::object::{array, array_prototype, extra, set_slot, typed};
use crate::native::primitive::to_int32;
use crate::native::thread::Thread;

/// Overwrites a data property that is writable.
#[inline]
pub fn write(thread: &Thread, object: Object, home: PropertyHome, value: Value) -> Completion<()> {
    match home {
        PropertyHome::Slot(index) => set_slot(thread, object, index, value),
        PropertyHome::Extra(place) => extra::overwrite(thread, object, place, value),
        PropertyHome::Element(index) => array::store(thread, ArrayCell::of(object), index as usize, value),
        PropertyHome::ArrayLength => return set_length(thread, ArrayCell::of(object), value),
        PropertyHome::Implied(_) | PropertyHome::Accessor { .. } => unreachable!(),
    }
    Ok(())
}

fn has_writable_length(array: Object) -> bool {
    own::find(array, Key::Name(literal!("length"))).is_some_and(|length| length.is(abi::WRITABLE))
}

pub fn to_length(thread: &Thread, value: Value) -> Completion<u32> {
    // The language converts it twice.
    let length = to_int32(thread, to_number(thread, value)?) as u32;
    if f64::from(length) != to_number(thread, value)? {
        return Err(error::raise(thread, abi::RANGE_ERROR, format_args!("invalid array length")));
    }
    Ok(length)
}

pub fn set_length(thread: &Thread, array: &'static ArrayCell, value: Value) -> Completion<()> {
    let (object, length) = (&array.object, Key::index_of(value).map_or_else(|| to_length(thread, value), Ok)?);
    let mut kept = None;
    if object.header.has(abi::SEALED | abi::EXOTIC) {
        if length != array.length.get() && !has_writable_length(object) {
            return type_error!(thread, "cannot assign to the read-only property `length`");
        }
        let stays = |&index: &u32| own::find(object, Key::Index(index)).is_some_and(|it| !it.is(abi::CONFIGURABLE));
        kept = array::indices(array, length).rfind(stays);
    }
    array::resize(thread, array, kept.map_or(length, |index| index + 1) as usize);
    kept.map_or(Ok(()), |index| type_error!(thread, "cannot delete the property `{index}`"))
}

/// Makes an own data property that is absent, or that may be replaced.
pub fn create(thread: &Thread, object: Object, key: Key, value: Value, attributes: u32) -> Completion<()> {
    prepare_change(object, key);
    own::require_no_typed_length(object, key);
    let is_refused = match (key, object.array()) {
        _ if !object.header.has(abi::INEXTENSIBLE | abi::EXOTIC) || !key.is_public() => false,
        _ if own::find(object, key).is_some() => false,
        (Key::Index(index), Some(array)) if index >= array.length.get() && !has_writable_length(object) => true,
        _ => !object.is_extensible(),
    };
    match (key, object.array()) {
        _ if is_refused => return type_error!(thread, "cannot add the property `{key}`"),
        (Key::Index(index), Some(array)) => array::store(thread, array, index as usize, value),
        _ => put(thread, object, key, value, if key.is_public() { attributes } else { attributes & !abi::ENUMERABLE }),
    }
    array_prototype::follow(thread, object, key);
    Ok(())
}

/// Whether the property is now in the annex or the table of a plain object that has nothing else.
#[inline(always)]
pub fn define_quickly(thread: &Thread, object: Object, key: Key, value: Value) -> bool {
    let is_own_matter = match object.shape().kind {
        abi::Kind::Array => matches!(key, Key::Name(_)) && !key.is_length(),
        kind => kind == abi::Kind::Plain,
    };
    let is_bare = is_own_matter
        && object.shape().slot_count == 0
        && !object.is_fixed()
        && !object.header.has(abi::INEXTENSIBLE | abi::EXOTIC | abi::STATIC);
    match (is_bare && key.is_public()).then(|| extra::find(object, key)) {
        Some(None) => extra::insert(thread, object, key, value, abi::ORDINARY),
        Some(Some(old)) if old.attributes == abi::ORDINARY => extra::overwrite(thread, object, old.value, value),
        _ => return false,
    }
    true
}

#[inline(never)]
pub fn define_as(thread: &Thread, object: Value, key: Value, value: Value, mut attributes: u32) -> Completion<()> {
    let key = to_key(thread, key)?;
    let Some(object) = object.object() else { return type_error!(thread, "cannot define `{key}` on a primitive") };
    if key.is_public() && object.has_quirk(Quirk::Proxy) {
        return spring(thread, Trap::Define, object, key, &[value]).map(drop);
    }
    if let Some(array) = object.typed().filter(|_| key.is_numeric()) {
        return match key {
            Key::Index(index) if index < array.length.get() => {
                to_number(thread, value).map(|number| typed::store(thread, array, index as usize, number))
            }
            _ => type_error!(thread, "cannot define the element `{key}` of a typed array"),
        };
    }
    if key.is_public() && own::find(object, key).is_some_and(|old| old.is(abi::PRESENT) && !old.is(abi::CONFIGURABLE)) {
        return type_error!(thread, "cannot redefine the property `{key}`");
    }
    if attributes != abi::ORDINARY && object.is_function() && (key.is_length() || key.is(literal!("name"))) {
        attributes &= !abi::WRITABLE;
    }
    create(thread, object, key, value, attributes)
}

pub fn delete(thread: &Thread, target: Value, key: Value) -> Completion<bool> {
    if target.is_nullish() {
        return type_error!(thread, "cannot delete a property of null or undefined");
    }
    let key = to_key(thread, key)?;
    let is_deleted = match (target.object(), target.string(), key) {
        (Some(proxy), ..) if proxy.has_quirk(Quirk::Proxy) => {
            spring(thread, Trap::Delete, proxy, key, &[]).map(|_| true)?
        }
        (Some(object), ..) => remove(thread, object, key),
        (_, Some(string), Key::Index(index)) => index as usize >= string.len(),
        (_, string, _) => string.is_none() || !key.is_length(),
    };
    if is_deleted { Ok(true) } else { type_error!(thread, "cannot delete the property `{key}`") }
}
