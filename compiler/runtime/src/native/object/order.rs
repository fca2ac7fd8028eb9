//! Listing keys in JavaScript's order: the indices rising, then the names as they were added, then the symbols.

use alloc::vec::Vec;

use super::extra::ExtraProperty;
use super::key::Key;
use super::layout::{find_slot, public_key};
use super::{array, extra, is_error, own};
use crate::abi;
use crate::native::cell::object::Object;
use crate::native::cell::string::{Str, literal};
use crate::native::cell::table::IN_PLACE;
use crate::native::cell::value::Value;
use crate::native::heap::{barrier, keep_alive};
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
    sort_keys(&mut keys);
    keys
}

#[inline(never)]
pub fn sort_keys(keys: &mut [Key]) {
    keys.sort_by_key(|&key| match key {
        Key::Index(index) => u64::from(index),
        Key::Name(_) => (1 + u64::from(key.is_symbol())) << 32,
    });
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

/// Visits the own properties of a plain object that has no index: the names in order, and other keys where they were
/// added.
#[inline(always)]
fn try_each_property(object: Object, mut visit: impl FnMut(Str, u32, Value) -> Option<()>) -> Option<()> {
    let (shape, has_table) = (object.shape(), object.table().is_some());
    let (slots, is_index) = (shape.slots(), |key| matches!(key, Key::Index(_)));
    let has_index =
        slots.iter().filter_map(public_key).any(is_index) || has_table && extra::all(object).any(|it| is_index(it.0));
    if shape.kind != abi::Kind::Plain || shape.has(abi::LIBRARY) || has_index {
        return None;
    }
    let value_of =
        |key, found: ExtraProperty| found.value.get().present().or_else(|| Some(object.slot(find_slot(shape, key)?)));
    for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.role != abi::Role::Prototype) {
        let Some(name) = slot.name().filter(|_| index == 0 || slots[index - 1].key != slot.key) else { continue };
        let (attributes, value) = match has_table.then(|| extra::find(object, Key::Name(name))).flatten() {
            Some(found) if found.attributes & IN_PLACE != 0 => (found.attributes, value_of(Key::Name(name), found)?),
            None if object.has_slot(index) => (slot.attributes, object.slot(index)),
            _ => continue,
        };
        visit(name, attributes, value)?;
    }
    if let Some(annex) = object.annex() {
        let mut all = annex.roster.get().keys.iter().zip(annex.values());
        return all.try_for_each(|(key, value)| visit(key.name, key.attributes, value.get()));
    }
    extra::all(object).filter(|(_, found)| found.attributes & IN_PLACE == 0).try_for_each(|(key, found)| match key {
        Key::Name(name) => visit(name, found.attributes, value_of(key, found)?),
        Key::Index(_) => None,
    })
}

/// The keys with this attribute, of an object that needs no sorting since it has only names.
fn plain_keys(thread: &Thread, object: Object, attribute: u32) -> Option<Object> {
    let others = object.table().map_or(object.annex().map_or(0, |it| it.values().len()), |it| it.live.get() as usize);
    let is_plain = object.shape().kind == abi::Kind::Plain && !object.shape().has(abi::LIBRARY);
    let keys = is_plain.then(|| array::with_length(thread, object.shape().slots().len() + others))?;
    let mut places = keys.elements().iter();
    try_each_property(object, |name, attributes, _| match Key::Name(name) {
        key if attributes & attribute == 0 || !key.is_public() => Some(()),
        key if key.is_symbol() => (attribute == abi::ENUMERABLE).then_some(()),
        _ => places.next().map(|place| place.set(name.into())),
    })?;
    keys.length.update(|length| length - places.len() as u32);
    barrier::written(thread, &keys.object.header);
    keep_alive(&object.header);
    Some(&keys.object)
}

/// The enumerable ones. It gives up at an accessor, or at state of the library's.
pub fn try_each_entry(object: Object, visit: &mut dyn FnMut(Str, Value) -> Option<()>) -> Option<()> {
    try_each_property(object, |name, attributes, value| match attributes {
        _ if name.header.has(abi::HIDDEN) => None,
        _ if attributes & abi::ENUMERABLE == 0 || name.header.has(abi::PRIVATE) => Some(()),
        _ if attributes & abi::ACCESSOR != 0 => None,
        _ => visit(name, value),
    })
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

pub fn known_keys(thread: &Thread, object: Object) -> Object {
    if object.shape().has(abi::LACKS_LISTED) {
        refuse_listing();
    }
    all_keys(thread, object, None)
}

pub fn own_keys(thread: &Thread, object: Object) -> Object {
    let stack = Key::Name(literal!("stack"));
    if !object.shape().lacking.is_null() {
        refuse_listing();
    }
    // Node makes it first. Anything but listing it is unsupported.
    all_keys(thread, object, (is_error(object) && own::find(object, stack).is_none()).then_some(stack))
}

/// With `first` before the other names.
fn all_keys(thread: &Thread, object: Object, first: Option<Key>) -> Object {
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
    let is_literal = !target.shape().has(abi::LIBRARY | abi::FIXED)
        && target.first_prototype().is_none_or(|it| it.first_prototype().is_none());
    let Some(annex) = annex.filter(|_| is_empty && is_literal) else { return false };
    let roster = annex.roster.get();
    roster.is_ordinary.then(|| extra::attach(thread, target, roster, annex.capacity(), annex.values())).is_some()
}
