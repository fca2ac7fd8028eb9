//! The properties that an object's shape lacks: a chained hash table whose entries are in the order of insertion.

use core::cell::Cell;

use super::Object;
use super::key::Key;
use crate::native::heap::{self, Header};
use crate::native::program::{sizes, table};
use crate::native::thread::Thread;
use crate::native::value::Value;

pub const ENUMERABLE: u32 = 1 << 30;
/// The entry is a note on a slot that keeps its place in the order of the slots.
pub const IN_PLACE: u32 = 1 << 31;
const HASH: u32 = ENUMERABLE - 1;

/// The entries follow, and then as many buckets. A bucket or a link holds the position of an entry plus one, or zero.
#[repr(C)]
pub struct Table {
    pub header: Header,
    /// A power of two.
    capacity: u32,
    used: Cell<u32>,
    live: Cell<u32>,
}

#[repr(C)]
pub struct Entry {
    /// A hole once it is deleted.
    pub key: Cell<Value>,
    /// A hole in a note, which gives the order and the enumerability of a property that lives in a slot.
    pub value: Cell<Value>,
    next: Cell<u32>,
    hash_and_flags: Cell<u32>,
}

impl Entry {
    pub fn has(&self, flag: u32) -> bool {
        self.hash_and_flags.get() & flag != 0
    }

    pub fn set_enumerable(&self, enumerable: bool) {
        self.hash_and_flags.update(|bits| bits & !ENUMERABLE | if enumerable { ENUMERABLE } else { 0 });
    }
}

impl Table {
    fn start(&self) -> usize {
        self.header.address() + size_of::<Self>()
    }

    pub fn entries(&self) -> &'static [Entry] {
        table(self.start() as *const _, self.used.get().into())
    }

    fn buckets(&self) -> &'static [Cell<u32>] {
        table((self.start() + self.capacity as usize * size_of::<Entry>()) as *const _, self.capacity.into())
    }

    fn bucket(&self, hash: u32) -> &'static Cell<u32> {
        &self.buckets()[(hash & HASH & (self.capacity - 1)) as usize]
    }

    /// The entry, and what links to it.
    #[inline(always)]
    fn search(&self, key: Key) -> Option<(&'static Cell<u32>, &'static Entry)> {
        let (hash, boxed) = (key.hash(), key.boxed());
        let mut link = self.bucket(hash);
        loop {
            let entry = self.entries().get(link.get().checked_sub(1)? as usize)?;
            if entry.hash_and_flags.get() & HASH == hash
                && (entry.key.get() == boxed || entry.key.get().string().is_some_and(|name| key.is(name)))
            {
                return Some((link, entry));
            }
            link = &entry.next;
        }
    }

    fn push(&self, key: Value, value: Value, hash_and_flags: u32) {
        self.used.update(|used| used + 1);
        self.live.update(|live| live + 1);
        let entry = &self.entries()[self.used.get() as usize - 1];
        entry.key.set(key);
        entry.value.set(value);
        entry.hash_and_flags.set(hash_and_flags);
        entry.next.set(self.bucket(hash_and_flags).replace(self.used.get()));
    }
}

#[inline]
pub fn find(object: Object, key: Key) -> Option<&'static Entry> {
    Some(object.extra.get()?.search(key)?.1)
}

/// Gives the object a table without gaps, and with room for half as many entries again.
#[inline(never)]
fn rebuild(thread: &Thread, object: Object) -> &'static Table {
    let live = object.extra.get().map_or(0, |old| old.live.get());
    let capacity = (live + (live / 2).max(1)).max(sizes().table_entries as u32).next_power_of_two();
    let new = heap::allocate_with(thread, capacity as usize * (size_of::<Entry>() + size_of::<u32>()), |_| Table {
        header: Header::new(heap::TABLE, 0),
        capacity,
        used: Cell::new(0),
        live: Cell::new(0),
    });
    new.buckets().iter().for_each(|bucket| bucket.set(0));
    for entry in object.extra.replace(Some(new)).map_or(&[][..], Table::entries) {
        if entry.key.get() != Value::HOLE {
            new.push(entry.key.get(), entry.value.get(), entry.hash_and_flags.get());
        }
    }
    object.header.written(thread);
    new
}

/// Adds a key that is absent.
pub fn insert(thread: &Thread, object: Object, key: Key, value: Value, flags: u32) {
    let hash = key.hash();
    let key = if let Key::Name(name) = key { Key::Name(name.lasting(thread)) } else { key };
    let table = object.extra.get().filter(|table| table.used.get() < table.capacity);
    let table = table.unwrap_or_else(|| rebuild(thread, object));
    table.push(key.boxed(), value, hash | flags);
    stored(thread, object, value);
}

/// The barrier, for a store into the object's table.
pub fn stored(thread: &Thread, object: Object, value: Value) {
    crate::native::check::check_own_store(thread, &object.header, value);
    if let Some(table) = object.extra.get() {
        table.header.written(thread);
    }
}

pub fn remove(thread: &Thread, object: Object, key: Key) {
    let Some(table) = object.extra.get() else { return };
    let Some((link, entry)) = table.search(key) else { return };
    link.set(entry.next.get());
    entry.key.set(Value::HOLE);
    entry.value.set(Value::HOLE);
    table.live.update(|live| live - 1);
    // Listing the keys reads the gaps too.
    if table.used.get() > 8 * (table.live.get() + sizes().table_entries as u32) {
        rebuild(thread, object);
    }
}
