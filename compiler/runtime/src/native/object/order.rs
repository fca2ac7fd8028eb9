//! Listing keys in JavaScript's order: the indices rising, then the names as they were added.

use alloc::vec::Vec;

use super::key::Key;
use super::layout::public_key;
use super::{array, own, table};
use crate::abi;
use crate::native::cell::object::Object;
use crate::native::cell::table::{ENUMERABLE, IN_PLACE, TableEntry};
use crate::native::cell::value::Value;
use crate::native::heap::keep_alive;
use crate::native::thread::Thread;

/// The own enumerable keys, but for those of elements.
pub fn listed_keys(object: Object) -> Vec<Key> {
    let (mut indices, mut names) = (Vec::new(), Vec::new());
    let mut list = |key| match key {
        Key::Index(index) => indices.push(index),
        Key::Name(_) => names.push(key),
    };
    let slots = object.shape().slots();
    for (index, slot) in slots.iter().enumerate() {
        let is_first = index == 0 || slots[index - 1].key != slot.key;
        let Some(key) = public_key(slot).filter(|_| is_first && own::in_slot(object, index).is_some()) else {
            continue;
        };
        let by_note = |note: &TableEntry| note.has(IN_PLACE) && note.has(ENUMERABLE);
        if table::find(object, key).map_or(slot.flags & abi::ENUMERABLE != 0, by_note) {
            list(key);
        }
    }
    let entries = object.extra.get().map_or(&[][..], |table| table.entries());
    let listed = entries.iter().filter(|entry| entry.has(ENUMERABLE) && !entry.has(IN_PLACE));
    listed.filter_map(|entry| Key::unboxed(entry.key.get())).filter(|key| key.is_public()).for_each(list);
    indices.sort_unstable();
    indices.into_iter().map(Key::Index).chain(names).collect()
}

pub fn element_keys(object: Object) -> impl Iterator<Item = Key> {
    let length = object.indexed().map_or(0, |array| array.length.get());
    (0..length).filter(move |&index| own::element(object, index).is_some()).map(Key::Index)
}

/// The keys of an object that needs no sorting: it has only names, and either no table or no slots.
fn plain_keys(thread: &Thread, object: Object) -> Option<Object> {
    let (slots, entries) = (object.shape().slots(), object.extra.get().map_or(&[][..], |table| table.entries()));
    if object.shape().kind != abi::Kind::Plain || !slots.is_empty() && !entries.is_empty() {
        return None;
    }
    let keys = array::with_length(thread, slots.len() + entries.len());
    let mut count = 0;
    let mut list = |key: Option<Key>| {
        let Some(Key::Name(name)) = key else { return None };
        array::store(thread, keys, count, name.into());
        count += 1;
        Some(())
    };
    for (index, slot) in slots.iter().enumerate() {
        if slot.flags & abi::ENUMERABLE != 0 && object.has_slot(index) {
            list(public_key(slot).filter(|_| !slot.is_accessor()))?;
        }
    }
    for entry in entries.iter().filter(|entry| entry.has(ENUMERABLE) && entry.key.get() != Value::HOLE) {
        list(Key::unboxed(entry.key.get()).filter(|key| key.is_public()))?;
    }
    keys.length.set(count as u32);
    keep_alive(&object.header);
    Some(&keys.object)
}

pub fn keys(thread: &Thread, object: Object) -> Object {
    if let Some(keys) = plain_keys(thread, object) {
        return keys;
    }
    let listed = listed_keys(object);
    let keys = array::with_length(thread, element_keys(object).count() + listed.len());
    for (position, key) in element_keys(object).chain(listed).enumerate() {
        array::store(thread, keys, position, key.to_string(thread).into());
    }
    keep_alive(&object.header);
    &keys.object
}
