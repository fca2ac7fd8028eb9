//! Reading and writing properties along the prototype chain.

use super::call::call_with;
use super::convert::{to_key, to_number};
use super::define;
use super::read::{get_key, read};
use crate::abi::Kind;
use crate::native::cell::object::{Object, ObjectCell};
use crate::native::cell::string::literal;
use crate::native::cell::value::Value;
use crate::native::error::{Completion, type_error};
use crate::native::object::key::Key;
use crate::native::object::lookup::{Lookup, look_up, start_of};
use crate::native::object::own::{self, OwnProperty};
use crate::native::object::{array, typed};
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
    match (at_hand, object.shape().kind) {
        (Key::Index(index), kind) if kind.is_indexed() => Ok(own::element(object, index).unwrap_or(Value::UNDEFINED)),
        _ if let Some(value) = own::find_data(object, at_hand).and_then(|place| place.value(object)) => Ok(value),
        _ if is_dictionary(object) => read(thread, look_up(object.prototype(), at_hand), at_hand, target),
        _ => get_key(thread, target, at_hand),
    }
}

#[inline(never)]
fn get_slowly(thread: &Thread, target: Value, key: Value) -> Completion {
    get_key(thread, target, key_for(thread, target, key)?)
}

/// Whether all its own properties are in its table.
fn is_dictionary(object: Object) -> bool {
    object.shape().kind == Kind::Plain && object.shape().slot_count == 0 && !object.is_library()
}

pub fn get_super(thread: &Thread, start: Value, key: Value, this: Value) -> Completion {
    let key = to_key(thread, key)?;
    read(thread, look_up(start.object(), key), key, this)
}

/// Whether assigning to a member that Node has would do more than make an own property.
fn is_special(key: Key) -> bool {
    [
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

pub fn write(thread: &Thread, lookup: Lookup, key: Key, value: Value, this: Value) -> Completion<()> {
    match lookup {
        Lookup::Found(_, OwnProperty::Accessor { setter, .. }) if setter != Value::HOLE => {
            return call_with(thread, setter, this, &[value]).map(drop);
        }
        Lookup::Found(holder, place) if !place.is_writable(holder, key) => {
            return type_error!(thread, "cannot assign to the read-only property `{key}`");
        }
        Lookup::Found(holder, place) if this == holder.into() => {
            own::require_changeable(holder, key);
            return define::write(thread, holder, place, value);
        }
        Lookup::Lacking if is_special(key) || this.object().is_some_and(ObjectCell::is_library) => {
            own::missing_member(key)
        }
        _ if key.is_private() => return type_error!(thread, "cannot write the private member {key} of this value"),
        _ => {}
    }
    match this.object() {
        Some(object) => define::create(thread, object, key, value, true),
        None => type_error!(thread, "cannot set the property `{key}` of {}", brief(this)),
    }
}

pub fn set_key(thread: &Thread, target: Value, key: Key, value: Value) -> Completion<()> {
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
    let array = target.object().filter(|object| !object.is_frozen()).and_then(ObjectCell::array);
    if let Some((array, index)) = array.zip(Key::index_of(key)) {
        array::store(thread, array, index as usize, value);
        return Ok(());
    }
    if let Some(object) = target.object().filter(|object| !object.is_frozen() && !object.is_library())
        && let Some(key) = Key::at_hand(key)
        && let Some(place) = own::find_data(object, key).filter(|place| place.is_writable(object, key))
    {
        return define::write(thread, object, place, value);
    }
    set_key(thread, target, key_for(thread, target, key)?, value)
}

pub fn set_super(thread: &Thread, start: Value, key: Value, value: Value, this: Value) -> Completion<()> {
    let key = to_key(thread, key)?;
    let inherited = look_up(start.object(), key);
    let decides = matches!(inherited, Lookup::Found(holder, place) if !place.is_writable(holder, key));
    match this.object().and_then(|object| Some((object, own::find(object, key)?))).filter(|_| !decides) {
        Some((_, OwnProperty::Accessor { .. })) => type_error!(thread, "cannot redefine the accessor `{key}`"),
        Some((object, place)) => write(thread, Lookup::Found(object, place), key, value, this),
        None => write(thread, inherited, key, value, this),
    }
}

pub fn has(thread: &Thread, target: Value, key: Value) -> Completion<bool> {
    let Some(object) = target.object() else { return type_error!(thread, "`in` needs an object") };
    if Key::at_hand(key).is_some_and(|key| own::find_data(object, key).is_some()) {
        return Ok(true);
    }
    let key = to_key(thread, key)?;
    match look_up(Some(object), key) {
        Lookup::Found(..) => Ok(true),
        Lookup::Absent => Ok(false),
        Lookup::Lacking => own::missing_member(key),
    }
}
