//! Writing a property along the prototype chain.

use super::call::call_with;
use super::convert::to_number;
use super::define;
use super::trap::spring;
use crate::abi::{self, Trap};
use crate::native::cell::object::{Object, ObjectCell};
use crate::native::cell::string::literal;
use crate::native::cell::value::Value;
use crate::native::error::{Completion, type_error};
use crate::native::object::key::Key;
use crate::native::object::lookup::{Lookup, look_up, start_of};
use crate::native::object::own::{self, OwnProperty, PropertyHome};
use crate::native::object::{array_prototype, typed};
use crate::native::primitive::brief;
use crate::native::thread::Thread;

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

pub fn write(thread: &Thread, lookup: Lookup, key: Key, value: Value, this: Value) -> Completion<()> {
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
            own::prepare_change(holder, key);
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
        // A typed array among the prototypes swallows a store to an element that it lacks. V8 still converts the value.
        Lookup::Absent if key.is_numeric() && this.object().is_some_and(inherits_typed) => {
            return to_number(thread, value).map(drop);
        }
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
