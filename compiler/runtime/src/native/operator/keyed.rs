//! The accesses whose key is any value.

use super::cache::{self, InlineCache, Presence};
use super::convert::to_key;
use super::define::{self, define_as, define_quickly};
use super::property::set_key;
use super::read::{get_key, read};
use super::trap::spring;
use crate::abi::{self, Kind, Trap};
use crate::native::cell::object::{Object, ObjectCell};
use crate::native::cell::string::{Str, character};
use crate::native::cell::table::TableEntry;
use crate::native::cell::value::Value;
use crate::native::error::{Completion, type_error};
use crate::native::object::key::Key;
use crate::native::object::lookup::{Lookup, look_up, never_has_index};
use crate::native::object::{array, extra, own, pristine, table};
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

/// The data property that a plain object's table has for an index.
#[inline(always)]
fn numbered_entry(target: Value, key: Value) -> Option<(Object, &'static TableEntry)> {
    let object = target.object()?;
    let entry = table::find_number(object, key)?;
    (entry.attributes() == abi::ORDINARY && entry.value.get() != Value::HOLE).then_some((object, entry))
}

#[inline]
pub fn get(thread: &Thread, target: Value, key: Value) -> Completion {
    numbered_entry(target, key).map_or_else(|| get_by_any_key(thread, target, key), |(_, entry)| Ok(entry.value.get()))
}

#[inline(never)]
fn get_by_any_key(thread: &Thread, target: Value, key: Value) -> Completion {
    let Some((object, at_hand)) = target.object().zip(Key::at_hand(key)) else {
        return get_slowly(thread, target, key);
    };
    match at_hand {
        Key::Index(index) if let Some(element) = own::element(object, index) => Ok(element),
        Key::Index(_) if object.array().is_some() && pristine::holds(thread, object) => Ok(Value::UNDEFINED),
        Key::Name(name) if is_constant(at_hand) => cache::load(thread, target, name, InlineCache::NONE),
        Key::Index(_) if lacks_index(object, at_hand) => Ok(Value::UNDEFINED),
        _ if let Some(value) = own::find_data(object, at_hand).and_then(|found| found.value(object)) => Ok(value),
        _ if is_dictionary(object) => read(thread, look_up(object.prototype(), at_hand), at_hand, target),
        _ => get_key(thread, target, at_hand),
    }
}

/// Whether the key is likely to come again at the same address, which a route needs.
#[inline(always)]
fn is_constant(key: Key) -> bool {
    matches!(key, Key::Name(name) if name.header.has(abi::STATIC | abi::SYMBOL))
}

#[inline(never)]
fn get_slowly(thread: &Thread, target: Value, key: Value) -> Completion {
    if let Some((string, index)) = target.string().zip(Key::index_of(key))
        && !string.is_rope()
        && (index as usize) < string.len()
        && let Ok(unit) = string.flat_units().at(index as usize).try_into()
    {
        return Ok(character(unit).into());
    }
    match key_for(thread, target, key)? {
        key @ Key::Name(name) if is_constant(key) => cache::load(thread, target, name, InlineCache::NONE),
        key => get_key(thread, target, key),
    }
}

/// Whether `find_data` finds all its own properties.
fn is_dictionary(object: Object) -> bool {
    let is_bare = object.shape().kind == Kind::Plain && object.shape().slot_count == 0;
    is_bare && !object.header.has(abi::STATIC | abi::EXOTIC)
}

/// Whether it is a dictionary that neither has the key, an index, nor can inherit it.
#[inline(always)]
fn lacks_index(object: Object, key: Key) -> bool {
    is_dictionary(object) && object.prototype().is_none_or(never_has_index) && table::find(object, key).is_none()
}

pub fn get_super(thread: &Thread, start: Value, key: Value, this: Value) -> Completion {
    let key = key_for(thread, start, key)?;
    match start.object() {
        Some(start) => read(thread, look_up(Some(start), key), key, this),
        None => get_key(thread, start, key),
    }
}

#[inline]
pub fn set(thread: &Thread, target: Value, key: Value, value: Value) -> Completion<()> {
    match numbered_entry(target, key).filter(|(object, _)| object.is_extensible() && !object.is_fixed()) {
        Some((object, entry)) => extra::overwrite(thread, object, &entry.value, value),
        None => set_by_any_key(thread, target, key, value)?,
    }
    Ok(())
}

#[inline(never)]
fn set_by_any_key(thread: &Thread, target: Value, key: Value, value: Value) -> Completion<()> {
    let usual = target.object().filter(|object| !object.header.has(abi::INEXTENSIBLE | abi::EXOTIC));
    if let Some((array, index)) = usual.and_then(ObjectCell::array).zip(Key::index_of(key))
        && (pristine::holds(thread, &array.object)
            || matches!(look_up(array.object.prototype(), Key::Index(index)), Lookup::Absent))
    {
        array::store(thread, array, index as usize, value);
        return Ok(());
    }
    if let Some(Key::Name(name)) = Key::at_hand(key).filter(|&key| is_constant(key)) {
        return cache::store(thread, target, name, value, InlineCache::NONE);
    }
    let changeable = usual.filter(|object| !object.shape().has(abi::LIBRARY | abi::FIXED));
    if let Some((object, key)) = changeable.zip(Key::at_hand(key)) {
        if matches!(key, Key::Index(_)) && lacks_index(object, key) {
            table::insert(thread, object, key, value, abi::ORDINARY);
            return Ok(());
        }
        if let Some(found) = own::find_data(object, key).filter(|found| found.is(abi::WRITABLE)) {
            return define::write(thread, object, found.home, value);
        }
    }
    set_key(thread, target, key_for(thread, target, key)?, value)
}

/// A `$name` counts only if it is the object's own.
#[inline]
pub fn has(thread: &Thread, target: Value, key: Value) -> Completion<bool> {
    let named = target.object().zip(key.string().filter(|name| name.header.has(abi::STATIC)));
    let known = named.and_then(|(object, name)| cache::has_boxed_data(thread, object, name));
    known.map_or_else(|| has_any_key(thread, target, key), Ok)
}

#[inline(never)]
fn has_any_key(thread: &Thread, target: Value, key: Value) -> Completion<bool> {
    let Some(object) = target.object() else { return type_error!(thread, "`in` needs an object") };
    match Key::at_hand(key) {
        Some(key @ Key::Name(name)) if is_constant(key) => match cache::presence(thread, object, name) {
            Presence::Own => return Ok(true),
            Presence::Missing => return Ok(false),
            Presence::Inherited | Presence::NotOwn if name.header.has(abi::HIDDEN) => return Ok(false),
            Presence::Inherited => return Ok(true),
            Presence::NotOwn | Presence::Unknown => {}
        },
        Some(Key::Index(index)) if own::element(object, index).is_some() => return Ok(true),
        Some(Key::Index(_)) if object.array().is_some() && pristine::holds(thread, object) => return Ok(false),
        Some(key) if own::find_data(object, key).is_some() => return Ok(true),
        _ => {}
    }
    has_slowly(thread, object, key)
}

pub fn has_own(thread: &Thread, object: Object, key: Value) -> bool {
    let key = Key::of(thread, key);
    match key {
        Key::Name(name) if is_constant(key) => match cache::presence(thread, object, name) {
            Presence::Own => return true,
            // An error has a `stack` under Node.
            Presence::Missing | Presence::Inherited if name.len() != "stack".len() => return false,
            _ => {}
        },
        _ if own::find_data(object, key).is_some() => return true,
        _ => {}
    }
    own::find_exactly(object, key).is_some()
}

#[inline(never)]
fn has_slowly(thread: &Thread, object: Object, key: Value) -> Completion<bool> {
    let key = to_key(thread, key)?;
    match look_up(Some(object), key) {
        Lookup::Found(holder, _) => Ok(key.is_public() || key.is_private() || core::ptr::eq(holder, object)),
        Lookup::Absent => Ok(false),
        Lookup::Trapped(proxy) => Ok(spring(thread, Trap::Has, proxy, key, &[])? == true.into()),
        Lookup::Lacking => own::missing_member(key),
    }
}

#[inline]
pub fn define(thread: &Thread, target: Value, key: Value, value: Value) -> Completion<()> {
    match target.object().zip(Key::at_hand(key)) {
        Some((object, key @ Key::Name(name)))
            if is_constant(key) && cache::try_define(thread, object, name, value, InlineCache::NONE) =>
        {
            Ok(())
        }
        Some((object, key)) if define_quickly(thread, object, key, value) => Ok(()),
        _ => define_as(thread, target, key, value, abi::ORDINARY),
    }
}

pub fn define_hidden(thread: &Thread, target: Value, key: Value, value: Value) -> Completion<()> {
    match target.object().zip(Key::at_hand(key)) {
        Some((object, key @ Key::Name(name)))
            if !key.is_public() && cache::try_define(thread, object, name, value, InlineCache::NONE) =>
        {
            Ok(())
        }
        _ => define_as(thread, target, key, value, abi::ORDINARY & !abi::ENUMERABLE),
    }
}

pub fn define_unlisted(thread: &Thread, target: Value, name: Str, value: Value, cache: usize) -> Completion<()> {
    match target.object() {
        Some(object) if cache::try_define(thread, object, name, value, InlineCache(cache)) => Ok(()),
        _ => define_as(thread, target, name.into(), value, Key::Name(name).usual_attributes()),
    }
}
