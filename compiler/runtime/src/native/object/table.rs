//! Finding, adding and removing the entries of an object's table.

use core::cell::Cell;
use core::sync::atomic::Ordering::Relaxed;

use super::key::Key;
use crate::abi;
use crate::native::cell::header::{CellHeader, TABLE};
use crate::native::cell::object::Object;
use crate::native::cell::route;
use crate::native::cell::table::{HASH, Quirk, Table, TableEntry};
use crate::native::cell::value::Value;
use crate::native::heap::{self, barrier, frames};
use crate::native::program::sizes;
use crate::native::string::lasting;
use crate::native::thread::Thread;

/// The entry, and what links to it.
#[inline(always)]
fn search(table: &Table, key: Key) -> Option<(&'static Cell<u32>, &'static TableEntry)> {
    let (hash, boxed) = (key.hash() & HASH, key.boxed());
    let mut link = table.bucket(hash);
    loop {
        let entry = table.linked(link)?;
        let is_spelled = || matches!(key, Key::Name(_)) && entry.key.get().string().is_some_and(|name| key.is(name));
        if entry.key.get() == boxed || entry.hash() == hash && is_spelled() {
            return Some((link, entry));
        }
        link = &entry.next;
    }
}

#[inline(always)]
pub fn find(object: Object, key: Key) -> Option<&'static TableEntry> {
    Some(search(object.table()?, key)?.1)
}

/// The entry whose key is this very number. One that is no index has none, so that needs no test.
#[inline(always)]
pub fn find_number(object: Object, number: Value) -> Option<&'static TableEntry> {
    let (index, table) = (u32::try_from(Key::truncated(number)).ok()?, object.table()?);
    let mut entry = table.linked(table.bucket(Key::Index(index).hash()))?;
    while entry.key.get() != number {
        entry = table.linked(&entry.next)?;
    }
    Some(entry)
}

/// Gives the object a table without gaps, and with room for half as many entries again. It takes the place of an annex.
#[inline(never)]
pub fn rebuild(thread: &Thread, object: Object) -> &'static Table {
    let (old, annex) = (object.table(), object.annex());
    let live = old.map_or(annex.map_or(0, |annex| annex.values().len() as u32), |old| old.live.get());
    let capacity = (live + (live / 2).max(1)).max(sizes().table_entries as u32).next_power_of_two();
    let new =
        heap::allocate_with(thread, capacity as usize * (size_of::<TableEntry>() + size_of::<u32>()), |_| Table {
            header: CellHeader::new(TABLE, 0),
            capacity,
            used: Cell::new(0),
            live: Cell::new(0),
            quirks: Cell::new(old.map_or(0, |old| old.quirks.get())),
            prototype: Cell::new(old.map_or(Value::HOLE, |old| old.prototype.get())),
        });
    new.buckets().iter().for_each(|bucket| bucket.set(0));
    for entry in old.map_or(&[][..], Table::entries).iter().filter(|entry| entry.key.get() != Value::HOLE) {
        new.push(entry.key.get(), entry.value.get(), entry.hash(), entry.attributes());
    }
    for (key, value) in annex.into_iter().flat_map(|annex| annex.roster.get().keys.iter().zip(annex.values())) {
        new.push(Key::Name(key.name).boxed(), value.get(), key.hash, key.attributes);
    }
    if object.header.has(abi::TRUSTED) {
        let keys = new.entries().iter().map(|entry| entry.key.get());
        keys.filter_map(|key| key.string().or(key.symbol())).for_each(route::forget);
    }
    object.extra.set(Some(&new.header));
    barrier::written(thread, &object.header);
    new
}

pub fn require(thread: &Thread, object: Object) -> &'static Table {
    object.table().unwrap_or_else(|| rebuild(thread, object))
}

/// The table of an object that is about to get a quirk or another prototype.
pub fn make_exotic(thread: &Thread, object: Object) -> &'static Table {
    let table = require(thread, object);
    object.header.flags.fetch_or(abi::EXOTIC, Relaxed);
    table
}

pub fn add_quirk(thread: &Thread, object: Object, quirk: Quirk) {
    make_exotic(thread, object).quirks.update(|quirks| quirks | quirk as u32);
}

/// Adds a key that is absent.
pub fn insert(thread: &Thread, object: Object, key: Key, value: Value, attributes: u32) {
    let hash = key.hash();
    let key = if let Key::Name(name) = key { Key::Name(lasting(thread, name)) } else { key };
    let table = object.table().filter(|table| table.used.get() < table.capacity);
    let table = table.unwrap_or_else(|| rebuild(thread, object));
    table.push(key.boxed(), value, hash, attributes);
    stored(thread, object, value);
}

/// The barrier, for a store into the object's table or annex.
#[inline(always)]
pub fn stored(thread: &Thread, object: Object, value: Value) {
    frames::check_own_store(thread, &object.header, value);
    if let Some(extra) = object.extra.get() {
        barrier::written(thread, extra);
    }
}

/// Leaves a gap, and the other entries where they are.
pub fn unlink(table: &Table, key: Key) {
    let Some((link, entry)) = search(table, key) else { return };
    link.set(entry.next.get());
    entry.key.set(Value::HOLE);
    entry.value.set(Value::HOLE);
    table.live.update(|live| live - 1);
}

/// Closes the gaps if they are many, since listing the keys reads them too.
pub fn tidy(thread: &Thread, object: Object) {
    if object.table().is_some_and(|table| table.used.get() > 8 * (table.live.get() + sizes().table_entries as u32)) {
        rebuild(thread, object);
    }
}
