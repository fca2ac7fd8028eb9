//! Reading and writing properties along the prototype chain.

use super::call::call_with;
use super::convert::{to_key, to_number};
use super::define;
use super::read::{get_key, read};
use super::trap::spring;
use crate::abi::{self, Kind, Trap};
use crate::native::cell::object::{Object, ObjectCell};
use crate::native::cell::string::literal;
use crate::native::cell::value::Value;
use crate::native::error::{Completion, type_error};
use crate::native::object::key::Key;
use crate::native::object::lookup::{Lookup, look_up, start_of};
use crate::native::object::own::{self, OwnProperty, PropertyHome};
use crate::native::object::{array, array_prototype, typed};
use crate::native::primitive::brief;
use crate::native::thread::Thread;

/// A missing object is an error before the key's own code runs.
#[inline]
fn key_for(thread: &Thread, target: Value, key: Value) -> Completion<Key> {
    if target.is_nullish() && key.object().is_some() {
        return type_error!(thread, "{} has no properties", brief(target));
    }
    to_key(thread, key)
}

#[inline]
pub fn get(thread: &Thread, target: Value, key: Value) -> Completion {
    let Some((object, at_hand)) = target.object().zip(Key::at_hand(key)) else {
        return get_slowly(thread, target, key);
    };
    match at_hand {
        Key::Index(index) if let Some(element) = own::element(object, index) => Ok(element),
        _ if let Some(value) = own::find_data(object, at_hand).and_then(|found| found.value(object)) => Ok(value),
        _ if is_dictionary(object) => read(thread, look_up(object.prototype(), at_hand), at_hand, target),
        _ => get_key(thread, target, at_hand),
    }
}

#[inline(never)]
fn get_slowly(thread: &Thread, target: Value, key: Value) -> Completion {
    get_key(thread, target, key_for(thread, target, key)?)
}

/// Whether `find_data` finds all its own properties.
fn is_dictionary(object: Object) -> bool {
    let is_bare = object.shape().kind == Kind::Plain && object.shape().slot_count == 0;
    is_bare && !object.header.has(abi::STATIC | abi::EXOTIC)
}

pub fn get_super(thread: &Thread, start: Value, key: Value, this: Value) -> Completion {
    let key = key_for(thread, start, key)?;
    match start.object() {
        Some(start) => read(thread, look_up(Some(start), key), key, this),
        None => get_key(thread, start, key),
    }
}

/// Whether assigning to a member that Node has would do more than make an own property.
fn is_special(key: Key) -> bool {
    key.is_symbol()
        || key.is_length()
        || [
            literal!("__proto__"),
            literal!("prototype"),
            literal!("stack"),
            literal!("caller"),
            literal!("arguments"),
            literal!("buffer"),
            literal!("byteLength"),
            literal!("byteOffset"),
            literal!("BYTES_PER_ELEMENT"),
        ]
        .iter()
        .any(|name| key.is(name))
}

fn inherits_typed(object: Object) -> bool {
    object.chain().any(|each| each.typed().is_some())
}

fn write(thread: &Thread, lookup: Lookup, key: Key, value: Value, this: Value) -> Completion<()> {
    match lookup {
        Lookup::Found(_, OwnProperty { home: PropertyHome::Accessor { setter, .. }, .. })
            if setter != Value::UNDEFINED =>
        {
            return call_with(thread, setter, this, &[value]).map(drop);
        }
        Lookup::Found(_, found) if !found.is(abi::WRITABLE) => {
            return type_error!(thread, "cannot assign to the read-only property `{key}`");
        }
        Lookup::Found(holder, found) if this == holder.into() => {
            own::require_changeable(holder, key);
            if array_prototype::is(holder) && key.is_length() && value.number().is_some() {
                define::to_length(thread, value)?;
            }
            define::write(thread, holder, found.home, value)?;
            array_prototype::follow(thread, holder, key);
            return Ok(());
        }
        Lookup::Trapped(proxy) => return spring(thread, Trap::Set, proxy, key, &[value, this]).map(drop),
        Lookup::Lacking if is_special(key) || this.object().is_some_and(ObjectCell::is_library) => {
            own::missing_member(key)
        }
        // A typed array among the prototypes swallows a store to an element that it lacks.
        Lookup::Absent if key.is_numeric() && this.object().is_some_and(inherits_typed) => return Ok(()),
        _ if key.is_private() => return type_error!(thread, "cannot write the private member {key} of this value"),
        _ => {}
    }
    match this.object() {
        Some(object) => define::create(thread, object, key, value, abi::ORDINARY),
        None => type_error!(thread, "cannot set the property `{key}` of {}", brief(this)),
    }
}

pub fn set_key(thread: &Thread, target: Value, key: Key, value: Value) -> Completion<()> {
    let is_of_string = |length| key.is_length() || matches!(key, Key::Index(index) if (index as usize) < length);
    if target.string().is_some_and(|string| is_of_string(string.len())) {
        return type_error!(thread, "cannot assign to the read-only property `{key}`");
    }
    let Some(array) = target.object().and_then(ObjectCell::typed).filter(|_| key.is_numeric()) else {
        return write(thread, look_up(start_of(target), key), key, value, target);
    };
    let number = to_number(thread, value)?;
    if let Key::Index(index) = key {
        typed::store(thread, array, index as usize, number);
    }
    Ok(())
}

pub fn set(thread: &Thread, target: Value, key: Value, value: Value) -> Completion<()> {
    let usual = target.object().filter(|object| !object.header.has(abi::INEXTENSIBLE | abi::EXOTIC));
    if let Some((array, index)) = usual.and_then(ObjectCell::array).zip(Key::index_of(key))
        && matches!(look_up(array.object.prototype(), Key::Index(index)), Lookup::Absent)
    {
        array::store(thread, array, index as usize, value);
        return Ok(());
    }
    if let Some(object) = usual.filter(|object| !object.is_fixed())
        && let Some(found) = Key::at_hand(key).and_then(|key| own::find_data(object, key))
        && found.is(abi::WRITABLE)
    {
        return define::write(thread, object, found.home, value);
    }
    set_key(thread, target, key_for(thread, target, key)?, value)
}

/// A `$name` counts only if it is the object's own.
pub fn has(thread: &Thread, target: Value, key: Value) -> Completion<bool> {
    let Some(object) = target.object() else { return type_error!(thread, "`in` needs an object") };
    if Key::at_hand(key).is_some_and(|key| own::find_data(object, key).is_some()) {
        return Ok(true);
    }
    let key = to_key(thread, key)?;
    match look_up(Some(object), key) {
        Lookup::Found(holder, _) => Ok(key.is_public() || key.is_private() || core::ptr::eq(holder, object)),
        Lookup::Absent => Ok(false),
        Lookup::Trapped(proxy) => Ok(spring(thread, Trap::Has, proxy, key, &[])? == true.into()),
        Lookup::Lacking => own::missing_member(key),
    }
}
