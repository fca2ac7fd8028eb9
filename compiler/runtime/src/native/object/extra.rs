//! The properties that an object keeps outside its slots. They start in an annex, which caches can test. The object gets a
//! table for good with its first index, accessor, note or deletion, or when its keys are too many or too various.

use core::cell::Cell;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU32};

use super::key::Key;
use super::{roster, table};
use crate::abi;
use crate::native::cell::annex::{Annex, Roster};
use crate::native::cell::header::CellHeader;
use crate::native::cell::object::Object;
use crate::native::cell::string::Str;
use crate::native::cell::table::IN_PLACE;
use crate::native::cell::value::Value;
use crate::native::heap::{self, barrier};
use crate::native::thread::Thread;

/// How often a static object has changed in a way that a cache of what is inherited must hear of.
pub static EPOCH: AtomicU32 = AtomicU32::new(0);
/// Whether some cache rests on this epoch.
pub static IS_EPOCH_TRUSTED: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn note_change(object: Object) {
    if object.header.has(abi::STATIC) && IS_EPOCH_TRUSTED.swap(false, Relaxed) {
        EPOCH.fetch_add(1, Relaxed);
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
    note_change(object);
    let annex = object.annex();
    let is_plain = value != Value::HOLE && attributes & (abi::ACCESSOR | IN_PLACE) == 0 && object.table().is_none();
    let roster = match key {
        Key::Name(name) if is_plain => roster::extend(annex.map(|annex| annex.roster.get()), name, attributes),
        Key::Name(_) | Key::Index(_) => None,
    };
    let Some(roster) = roster else { return table::insert(thread, object, key, value, attributes) };
    append(thread, object, roster, value);
}

/// Adds an ordinary property to an object that is not static, if the last one with its keys got the same.
#[inline(always)]
pub fn insert_as_usual(thread: &Thread, object: Object, name: Str, value: Value) -> Option<()> {
    let base = if object.extra.get().is_some() { Some(object.annex()?.roster.get()) } else { None };
    roster::usual_extension(base, name).map(|roster| append(thread, object, roster, value))
}

/// The value is that of the roster's last key.
#[inline(always)]
fn append(thread: &Thread, object: Object, roster: &'static Roster, value: Value) {
    let count = roster.keys.len();
    let annex =
        object.annex().filter(|annex| annex.capacity() >= count).unwrap_or_else(|| enlarge(thread, object, roster));
    annex.set_roster(roster);
    overwrite(thread, object, &annex.values()[count - 1], value);
}

/// Objects that begin with the same key tend to end with as many.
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
            note_change(object);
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
