//! The properties that an object keeps outside its slots. They start in an annex, which caches can test. The object gets a
//! table for good with its first index, accessor, note or deletion, or when its keys are too many or too various.

use core::cell::Cell;
use core::sync::atomic::Ordering::Relaxed;

use super::key::Key;
use super::{roster, table};
use crate::abi;
use crate::native::cell::annex::{Annex, Roster};
use crate::native::cell::header::CellHeader;
use crate::native::cell::object::Object;
use crate::native::cell::route;
use crate::native::cell::table::IN_PLACE;
use crate::native::cell::value::Value;
use crate::native::heap::{self, barrier};
use crate::native::thread::Thread;

/// For a key that the object gains, or that gets other attributes.
#[inline]
pub fn note_change(object: Object, key: Key) {
    if let (true, Key::Name(name)) = (object.header.has(abi::TRUSTED), key) {
        route::forget(name);
    }
}

/// For a change that bears on every key.
pub fn note_upheaval(object: Object) {
    if object.header.has(abi::TRUSTED) {
        route::forget_all();
    }
}

#[derive(Clone, Copy)]
pub struct ExtraProperty {
    /// A hole in a note, which gives the order and the enumerability of a property that lives in a slot.
    pub value: &'static Cell<Value>,
    pub attributes: u32,
}

impl ExtraProperty {
    pub fn is_note(self) -> bool {
        self.value.get() == Value::HOLE
    }
}

#[inline(always)]
pub fn find(object: Object, key: Key) -> Option<ExtraProperty> {
    match (object.annex(), key) {
        (Some(annex), Key::Name(name)) => {
            let roster = annex.roster.get();
            let index = roster::position(roster, name)?;
            Some(ExtraProperty { value: &annex.values()[index], attributes: roster.keys[index].attributes })
        }
        (Some(_), Key::Index(_)) => None,
        (None, _) => {
            table::find(object, key).map(|entry| ExtraProperty { value: &entry.value, attributes: entry.attributes() })
        }
    }
}

/// In the order in which they were added.
pub fn all(object: Object) -> impl Iterator<Item = (Key, ExtraProperty)> {
    let listed = object.annex().into_iter().flat_map(|annex| annex.roster.get().keys.iter().zip(annex.values()));
    let entries = object.table().into_iter().flat_map(|table| table.entries()).filter_map(|entry| {
        Some((Key::unboxed(entry.key.get())?, ExtraProperty { value: &entry.value, attributes: entry.attributes() }))
    });
    listed.map(|(key, value)| (Key::Name(key.name), ExtraProperty { value, attributes: key.attributes })).chain(entries)
}

#[inline]
pub fn overwrite(thread: &Thread, object: Object, place: &Cell<Value>, value: Value) {
    place.set(value);
    table::stored(thread, object, value);
}

/// Adds a key that is absent.
#[inline]
pub fn insert(thread: &Thread, object: Object, key: Key, value: Value, attributes: u32) {
    let annex = object.annex();
    // A roster does not tell whose annex it is, and generated code stores by it.
    let may_have_annex = object.table().is_none() && !object.is_fixed();
    let is_plain = value != Value::HOLE && attributes & (abi::ACCESSOR | IN_PLACE) == 0 && may_have_annex;
    let roster = match key {
        Key::Name(name) if is_plain => roster::extend(annex.map(|annex| annex.roster.get()), name, attributes),
        Key::Name(_) | Key::Index(_) => None,
    };
    let Some(roster) = roster else {
        note_change(object, key);
        return table::insert(thread, object, key, value, attributes);
    };
    append(thread, object, roster, value);
}

/// The value is that of the roster's last key.
#[inline(always)]
pub fn append(thread: &Thread, object: Object, roster: &'static Roster, value: Value) {
    let count = roster.keys.len();
    note_change(object, Key::Name(roster.keys[count - 1].name));
    let annex =
        object.annex().filter(|annex| annex.capacity() >= count).unwrap_or_else(|| enlarge(thread, object, roster));
    annex.set_roster(roster);
    overwrite(thread, object, &annex.values()[count - 1], value);
}

/// Objects that begin with the same key tend to end with as many.
#[inline(never)]
fn enlarge(thread: &Thread, object: Object, roster: &'static Roster) -> &'static Annex {
    let (count, expected) = (roster.keys.len(), &roster.first().expected);
    let capacity = if count == 1 { (expected.load(Relaxed) as usize).max(1) } else { count + count / 3 };
    if count > 1 {
        expected.store(capacity as u32, Relaxed);
    }
    attach(thread, object, roster, capacity, object.annex().map_or(&[], Annex::values))
}

/// Gives the object an annex that begins with these values. The caller writes any others before it allocates.
pub fn attach(
    thread: &Thread,
    object: Object,
    roster: &'static Roster,
    capacity: usize,
    values: &[Cell<Value>],
) -> &'static Annex {
    let head = |_| Annex { header: CellHeader::new(roster.number, 0), roster: Cell::new(roster) };
    let annex = heap::allocate_with(thread, capacity * size_of::<Value>(), head);
    if object.header.has(abi::TRUSTED) {
        roster.keys.iter().for_each(|key| route::forget(key.name));
    }
    annex.header.lock.store(capacity as u16, Relaxed);
    annex.values().iter().zip(values).for_each(|(place, value)| place.set(value.get()));
    object.extra.set(Some(&annex.header));
    barrier::written(thread, &object.header);
    annex
}

/// Makes or replaces a property. One that is there keeps its place in the order.
pub fn set(thread: &Thread, object: Object, key: Key, value: Value, attributes: u32) {
    match find(object, key) {
        None => insert(thread, object, key, value, attributes),
        Some(old) if old.attributes == attributes => overwrite(thread, object, old.value, value),
        Some(old) => {
            note_change(object, key);
            table::require(thread, object);
            let entry = table::find(object, key).expect("it was there");
            entry.set_attributes(attributes | old.attributes & IN_PLACE);
            overwrite(thread, object, &entry.value, value);
        }
    }
}

pub fn remove(thread: &Thread, object: Object, key: Key) {
    if find(object, key).is_some() {
        table::unlink(table::require(thread, object), key);
        table::tidy(thread, object);
    }
}
