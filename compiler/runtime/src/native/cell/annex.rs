//! The properties that an object's shape lacks, while they are few: their values in a row, and a roster of their keys that
//! all objects share which got the same keys in the same order.

use core::cell::Cell;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use super::header::CellHeader;
use super::string::Str;
use super::value::Value;
use crate::native::program::table;

/// Its keys never change, and it is never freed.
pub struct Roster {
    pub number: u32,
    pub keys: &'static [RosterKey],
    /// Whether assigning its keys to an empty object, in order, would give that this roster.
    pub is_ordinary: bool,
    /// The roster that has all but the last of its keys.
    pub base: Option<&'static Roster>,
    /// The next one in its bucket of the table of transitions.
    pub next: Option<&'static Roster>,
    /// How many rosters have this one for their base.
    pub branches: AtomicU32,
    /// How many keys the latest object that began with this one came to have.
    pub expected: AtomicU32,
}

impl Roster {
    pub fn first(&'static self) -> &'static Self {
        core::iter::successors(Some(self), |roster| roster.base).last().unwrap_or(self)
    }
}

#[derive(Clone, Copy)]
pub struct RosterKey {
    /// A static string.
    pub name: Str,
    pub hash: u32,
    pub attributes: u32,
}

/// The values follow. Its header has the roster's number for a shape, which is what caches test, and its capacity for a lock.
#[repr(C)]
pub struct Annex {
    pub header: CellHeader,
    pub roster: Cell<&'static Roster>,
}

impl Annex {
    pub fn capacity(&self) -> usize {
        self.header.lock.load(Relaxed).into()
    }

    pub const fn offset_of(index: usize) -> usize {
        size_of::<Self>() + index * size_of::<Value>()
    }

    pub fn values(&self) -> &'static [Cell<Value>] {
        table((self.header.address() + Self::offset_of(0)) as *const _, self.roster.get().keys.len() as u64)
    }

    /// It has room for the new roster's keys. The caller writes their values before it allocates.
    pub fn set_roster(&self, roster: &'static Roster) {
        self.roster.set(roster);
        // SAFETY: the shape comes first, and nobody keeps an annex's across a change.
        unsafe { (self.header.address() as *mut u32).write(roster.number) };
    }
}
