//! The properties that an object's shape lacks: a chained hash table whose entries are in the order of insertion.

use core::cell::Cell;

use super::header::CellHeader;
use super::value::Value;
use crate::native::program::table;

pub const ENUMERABLE: u32 = 1 << 30;
/// The entry is a note on a slot that keeps its place in the order of the slots.
pub const IN_PLACE: u32 = 1 << 31;
pub const HASH: u32 = ENUMERABLE - 1;

/// The entries follow, and then as many buckets. A bucket or a link holds the position of an entry plus one, or zero.
#[repr(C)]
pub struct Table {
    pub header: CellHeader,
    /// A power of two.
    pub capacity: u32,
    pub used: Cell<u32>,
    pub live: Cell<u32>,
}

#[repr(C)]
pub struct TableEntry {
    /// A hole once it is deleted.
    pub key: Cell<Value>,
    /// A hole in a note, which gives the order and the enumerability of a property that lives in a slot.
    pub value: Cell<Value>,
    pub next: Cell<u32>,
    pub hash_and_flags: Cell<u32>,
}

impl TableEntry {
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

    pub fn entries(&self) -> &'static [TableEntry] {
        table(self.start() as *const _, self.used.get().into())
    }

    pub fn buckets(&self) -> &'static [Cell<u32>] {
        table((self.start() + self.capacity as usize * size_of::<TableEntry>()) as *const _, self.capacity.into())
    }

    pub fn bucket(&self, hash: u32) -> &'static Cell<u32> {
        &self.buckets()[(hash & HASH & (self.capacity - 1)) as usize]
    }

    pub fn push(&self, key: Value, value: Value, hash_and_flags: u32) {
        self.used.update(|used| used + 1);
        self.live.update(|live| live + 1);
        let entry = &self.entries()[self.used.get() as usize - 1];
        entry.key.set(key);
        entry.value.set(value);
        entry.hash_and_flags.set(hash_and_flags);
        entry.next.set(self.bucket(hash_and_flags).replace(self.used.get()));
    }
}
