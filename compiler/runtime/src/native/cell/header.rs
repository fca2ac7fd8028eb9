//! The word that every cell starts with.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU8, AtomicU16};

use crate::abi;

// What stands in place of a shape in the cells that are neither objects nor strings.

/// A table of properties.
pub const TABLE: u32 = abi::STRING_SHAPE - 1;
/// The elements of an array, which traces those that are in use.
pub const ELEMENTS: u32 = abi::STRING_SHAPE - 2;
/// The elements of an array in a frame, which has no barrier and is never traced.
pub const FRAME_ELEMENTS: u32 = abi::STRING_SHAPE - 3;
/// The elements of typed arrays.
pub const BYTES: u32 = abi::STRING_SHAPE - 4;
/// The units of strings, with room to append.
pub const TEXT: u32 = abi::STRING_SHAPE - 5;
/// The getter and the setter of an entry in a table.
pub const ACCESSORS: u32 = abi::STRING_SHAPE - 6;
/// An annex has the number of its roster, from here on.
pub const FIRST_ROSTER: u32 = 1 << 30;
pub const LAST_ROSTER: u32 = FIRST_ROSTER + u16::MAX as u32;

/// The first word of every cell.
#[repr(C, align(8))]
pub struct CellHeader {
    pub shape: u32,
    watched: AtomicU8,
    pub flags: AtomicU8,
    pub lock: AtomicU16,
}

impl CellHeader {
    pub const fn new(shape: u32, flags: u8) -> Self {
        Self { shape, watched: AtomicU8::new(0), flags: AtomicU8::new(flags), lock: AtomicU16::new(0) }
    }

    pub fn address(&self) -> usize {
        core::ptr::from_ref(self) as usize
    }

    pub fn has(&self, flag: u8) -> bool {
        self.flags.load(Relaxed) & flag != 0
    }

    /// Whether the collector must hear of the next store.
    pub fn is_watched(&self) -> bool {
        self.watched.load(Relaxed) != 0
    }

    pub fn set_watched(&self, is_watched: bool) {
        self.watched.store(is_watched.into(), Relaxed);
    }
}
