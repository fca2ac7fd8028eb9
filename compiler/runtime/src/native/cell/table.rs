//! The properties that an object's shape lacks, where an annex will not do: a chained hash table whose entries are in the
//! order of insertion.

use core::cell::Cell;

use super::header::CellHeader;
use super::value::Value;
use crate::native::program::table;

/// Among an entry's attributes: its key has a slot, and keeps its place in the order of the slots.
pub const IN_PLACE: u32 = 32;
const HASH_BITS: u32 = 26;
pub const HASH: u32 = (1 << HASH_BITS) - 1;

/// What sets an exotic object apart.
#[derive(Clone, Copy)]
pub enum Quirk {
    Proxy = 1,
    /// An array that stays sparse, because an element or its length has other attributes than the usual ones.
    Redefined = 2,
    FixedLength = 4,
    /// A function that has lost the `length`, or the `name`, that it was made with.
    LostLength = 8,
    LostName = 16,
}

/// The entries follow, and then as many buckets. A bucket or a link holds the position of an entry plus one, or zero.
#[repr(C)]
pub struct Table {
    pub header: CellHeader,
    /// A power of two.
    pub capacity: u32,
    pub used: Cell<u32>,
    pub live: Cell<u32>,
    pub quirks: Cell<u32>,
    /// The object's prototype, or a hole if that is still the one that it was made with.
    pub prototype: Cell<Value>,
}

/// An entry with `ACCESSOR` holds one of these, boxed like an object. A missing half is `undefined`.
#[repr(C)]
pub struct Accessors {
    pub header: CellHeader,
    pub getter: Value,
    pub setter: Value,
}

#[repr(C)]
pub struct TableEntry {
    /// A hole once it is deleted.
    pub key: Cell<Value>,
    /// A hole in a note, which gives the order and the enumerability of a property that lives in a slot.
    pub value: Cell<Value>,
    pub next: Cell<u32>,
    hash_and_attributes: Cell<u32>,
}

impl TableEntry {
    pub fn hash(&self) -> u32 {
        self.hash_and_attributes.get() & HASH
    }

    pub fn attributes(&self) -> u32 {
        self.hash_and_attributes.get() >> HASH_BITS
    }

    pub fn set_attributes(&self, attributes: u32) {
        self.hash_and_attributes.set(self.hash() | attributes << HASH_BITS);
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
        // SAFETY: there are as many as the capacity, which is not zero.
        unsafe { self.buckets().get_unchecked((hash & HASH & (self.capacity - 1)) as usize) }
    }

    #[inline(always)]
    pub fn linked(&self, link: &Cell<u32>) -> Option<&'static TableEntry> {
        self.entries().get(link.get().wrapping_sub(1) as usize)
    }

    pub fn push(&self, key: Value, value: Value, hash: u32, attributes: u32) {
        self.used.update(|used| used + 1);
        self.live.update(|live| live + 1);
        let entry = &self.entries()[self.used.get() as usize - 1];
        entry.key.set(key);
        entry.value.set(value);
        entry.hash_and_attributes.set(hash & HASH | attributes << HASH_BITS);
        entry.next.set(self.bucket(hash).replace(self.used.get()));
    }
}
