//! Listing keys in JavaScript's order: the indices rising, then the names as they were added, then the symbols.

use alloc::vec::Vec;

use super::key::Key;
use super::layout::{find_slot, public_key};
use super::{array, extra, is_error, own};
use crate::abi;
use crate::native::cell::object::Object;
use crate::native::cell::string::{Str, literal};
use crate::native::cell::table::IN_PLACE;
use crate::native::cell::value::Value;
use crate::native::heap::keep_alive;
use crate::native::process;
use crate::native::thread::Thread;

/// The own keys, but for those of an array's elements.
pub fn named_keys(object: Object) -> Vec<Key> {
    let is_first = |key| own::loss_of(object, key).is_some_and(|loss| !object.has_quirk(loss));
    let mut keys: Vec<Key> = [literal!("length"), literal!("name")].map(Key::Name).into();
    keys.retain(|&key| is_first(key) || key.is_length() && object.array().is_some());
    let slots = object.shape().slots();
    for (index, slot) in slots.iter().enumerate() {
        let Some(key) = public_key(slot).filter(|_| index == 0 || slots[index - 1].key != slot.key) else { continue };
        let is_here = extra::find(object, key).map_or(object.has_slot(index), |found| found.attributes & IN_PLACE != 0);
        keys.extend((is_here && !is_first(key)).then_some(key));
    }
    let is_element = |key| matches!(key, Key::Index(_)) && object.indexed().is_some();
    let later = extra::all(object).filter(|(_, found)| found.attributes & IN_PLACE == 0).map(|(key, _)| key);
    keys.extend(later.filter(|&key| key.is_public() && !is_first(key) && !is_element(key)));
    keys.sort_by_key(|&key| match key {
        Key::Index(index) => u64::from(index),
        Key::Name(_) => (1 + u64::from(key.is_symbol())) << 32,
    });
    keys
}

pub fn is_enumerable(object: Object, key: Key) -> bool {
    own::find(object, key).is_some_and(|found| found.is(abi::ENUMERABLE))
}

/// The same, if they are enumerable.
pub fn listed_keys(object: Object) -> Vec<Key> {
    let mut keys = named_keys(object);
    keys.retain(|&key| is_enumerable(object, key));
    keys
}

pub fn element_keys(object: Object) -> impl Iterator<Item = Key> {
    let typed = 0..object.typed().map_or(0, |array| array.length.get());
    object.array().into_iter().flat_map(|it| array::indices(it, 0)).chain(typed).map(Key::Index)
}

/// Whether its keys are in order as they stand: it is plain, and no note moves a slot.
fn is_orderly(object: Object) -> bool {
    let shape = object.shape();
    let moves_slots = || shape.slot_count > 0 && extra::all(object).any(|(key, _)| find_slot(shape, key).is_some());
    shape.kind == abi::Kind::Plain && !shape.has(abi::LIBRARY) && (object.table().is_none() || !moves_slots())
}

/// The keys with this attribute, of an object that needs no sorting since it has only names.
fn plain_keys(thread: &Thread, object: Object, attribute: u32) -> Option<Object> {
    let slots = is_orderly(object).then(|| object.shape().slots())?;
    let others = object.table().map_or(object.annex().map_or(0, |it| it.values().len()), |it| it.live.get() as usize);
    let keys = array::with_length(thread, slots.len() + others);
    let mut count = 0;
    let mut list = |key: Option<Key>| {
        let Some(key) = key.filter(|key| key.is_public()) else { return Some(()) };
        let Some(Key::Name(name)) = Some(key).filter(|key| key.is_string()) else { return None };
        array::store(thread, keys, count, name.into());
        count += 1;
        Some(())
    };
    for (index, slot) in slots.iter().enumerate() {
        let is_second_half = index > 0 && slots[index - 1].key == slot.key;
        if slot.attributes & attribute != 0 && object.has_slot(index) && !is_second_half {
            list(public_key(slot))?;
        }
    }
    extra::all(object)
        .filter(|(_, it)| it.attributes & attribute != 0)
        .try_for_each(|(key, _)| list(Some(key)))?;
    keys.length.set(count as u32);
    keep_alive(&object.header);
    Some(&keys.object)
}

/// Visits the enumerable properties that have names, in order. It gives up at an index, an accessor, or state of the library's.
pub fn try_each_entry(object: Object, visit: &mut dyn FnMut(Str, Value) -> Option<()>) -> Option<()> {
    let slots = is_orderly(object).then(|| object.shape().slots())?;
    let mut offer = |key: Key, attributes: u32, value: Value| match key {
        Key::Name(name) if name.header.has(abi::HIDDEN) => None,
        _ if attributes & abi::ENUMERABLE == 0 || !key.is_string() || value == Value::HOLE => Some(()),
        Key::Name(name) if attributes & abi::ACCESSOR == 0 => visit(name, value),
        _ => None,
    };
    for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.role != abi::Role::Prototype) {
        offer(Key::name(slot.name()?), slot.attributes, object.slot(index))?;
    }
    extra::all(object).try_for_each(|(key, found)| offer(key, found.attributes, found.value.get()))
}

fn array_of(thread: &Thread, object: Object, keys: impl Iterator<Item = Key>) -> Object {
    let list = array::with_length(thread, 0);
    keys.for_each(|key| array::push(thread, &list.object, key.to_value(thread)));
    keep_alive(&object.header);
    &list.object
}

fn refuse_listing() -> ! {
    process::unsupported(format_args!("listing the properties of a built-in object"))
}

pub fn keys(thread: &Thread, object: Object) -> Object {
    if let Some(keys) = plain_keys(thread, object, abi::ENUMERABLE) {
        return keys;
    }
    if object.shape().has(abi::LACKS_LISTED) {
        refuse_listing();
    }
    let elements = element_keys(object).filter(|&key| is_enumerable(object, key));
    array_of(thread, object, elements.chain(listed_keys(object).into_iter().filter(|key| key.is_string())))
}

pub fn own_keys(thread: &Thread, object: Object) -> Object {
    let stack = Key::Name(literal!("stack"));
    if !object.shape().lacking.is_null() {
        refuse_listing();
    }
    // Node makes it first. Anything but listing it is unsupported.
    let first = (is_error(object) && own::find(object, stack).is_none()).then_some(stack);
    if let Some(keys) = first.is_none().then(|| plain_keys(thread, object, abi::PRESENT)).flatten() {
        return keys;
    }
    let mut named = named_keys(object);
    let place = named.partition_point(|key| matches!(key, Key::Index(_)));
    named.splice(place..place, first);
    array_of(thread, object, element_keys(object).chain(named))
}

/// Gives an empty object literal the annex of a source that has nothing else. No assignment would have done otherwise.
pub fn copy_plain(thread: &Thread, target: Object, source: Value) -> bool {
    let is_bare = |object: Object| object.shape().kind == abi::Kind::Plain && object.shape().slot_count == 0;
    let annex = source.object().filter(|&source| is_bare(source) && !source.is_library()).and_then(|it| it.annex());
    let is_empty = is_bare(target) && target.extra.get().is_none() && target.is_extensible();
    let is_literal = !target.shape().has(abi::LIBRARY | abi::FIXED) && target.first_prototype().is_none_or(|it| it.first_prototype().is_none());
    let Some(annex) = annex.filter(|_| is_empty && is_literal) else { return false };
    let roster = annex.roster.get();
    roster.is_ordinary.then(|| extra::attach(thread, target, roster, annex.capacity(), annex.values())).is_some()
}
