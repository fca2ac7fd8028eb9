//! Finding, adding and removing the entries of an object's table.

use core::cell::Cell;

use super::key::Key;
use crate::native::cell::header::{CellHeader, TABLE};
use crate::native::cell::object::Object;
use crate::native::cell::table::{HASH, Table, TableEntry};
use crate::native::cell::value::Value;
use crate::native::heap::{self, barrier, frames};
use crate::native::program::sizes;
use crate::native::string::lasting;
use crate::native::thread::Thread;

/// The entry, and what links to it.
#[inline(always)]
fn search(table: &Table, key: Key) -> Option<(&'static Cell<u32>, &'static TableEntry)> {
    let (hash, boxed) = (key.hash(), key.boxed());
    let mut link = table.bucket(hash);
    loop {
        let entry = table.entries().get(link.get().checked_sub(1)? as usize)?;
        if entry.hash_and_flags.get() & HASH == hash
            && (entry.key.get() == boxed || entry.key.get().string().is_some_and(|name| key.is(name)))
        {
            return Some((link, entry));
        }
        link = &entry.next;
    }
}

#[inline]
pub fn find(object: Object, key: Key) -> Option<&'static TableEntry> {
    Some(search(object.extra.get()?, key)?.1)
}

/// Gives the object a table without gaps, and with room for half as many entries again.
#[inline(never)]
fn rebuild(thread: &Thread, object: Object) -> &'static Table {
    let live = object.extra.get().map_or(0, |old| old.live.get());
    let capacity = (live + (live / 2).max(1)).max(sizes().table_entries as u32).next_power_of_two();
    let new = heap::allocate_with(thread, capacity as usize * (size_of::<TableEntry>() + size_of::<u32>()), |_| {
        Table { header: CellHeader::new(TABLE, 0), capacity, used: Cell::new(0), live: Cell::new(0) }
    });
    new.buckets().iter().for_each(|bucket| bucket.set(0));
    for entry in object.extra.replace(Some(new)).map_or(&[][..], Table::entries) {
        if entry.key.get() != Value::HOLE {
            new.push(entry.key.get(), entry.value.get(), entry.hash_and_flags.get());
        }
    }
    barrier::written(thread, &object.header);
    new
}

/// Adds a key that is absent.
pub fn insert(thread: &Thread, object: Object, key: Key, value: Value, flags: u32) {
    let hash = key.hash();
    let key = if let Key::Name(name) = key { Key::Name(lasting(thread, name)) } else { key };
    let table = object.extra.get().filter(|table| table.used.get() < table.capacity);
    let table = table.unwrap_or_else(|| rebuild(thread, object));
    table.push(key.boxed(), value, hash | flags);
    stored(thread, object, value);
}

#[inline]
pub fn overwrite(thread: &Thread, object: Object, entry: &TableEntry, value: Value) {
    entry.value.set(value);
    stored(thread, object, value);
}

/// The barrier, for a store into the object's table.
fn stored(thread: &Thread, object: Object, value: Value) {
    frames::check_own_store(thread, &object.header, value);
    if let Some(table) = object.extra.get() {
        barrier::written(thread, &table.header);
    }
}

pub fn remove(thread: &Thread, object: Object, key: Key) {
    let Some(table) = object.extra.get() else { return };
    let Some((link, entry)) = search(table, key) else { return };
    link.set(entry.next.get());
    entry.key.set(Value::HOLE);
    entry.value.set(Value::HOLE);
    table.live.update(|live| live - 1);
    // Listing the keys reads the gaps too.
    if table.used.get() > 8 * (table.live.get() + sizes().table_entries as u32) {
        rebuild(thread, object);
    }
}
