//! Strings, of Latin-1 bytes or UTF-16 units.
//!
//! A flat string holds its units, or points into those of an owner. A rope holds two strings until somebody needs its
//! units, and then becomes flat.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::{self, Display};
use core::mem::offset_of;
use core::slice;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicPtr, AtomicU32};

use super::header::CellHeader;
use super::units::Units;
use crate::abi;
use crate::native::sys::Monitor;

pub type Str = &'static StringCell;

#[repr(C)]
pub struct StringCell {
    pub header: CellHeader,
    length: u32,
    pub hash: AtomicU32,
    data: AtomicPtr<u8>,
}

const _: () = {
    assert!(offset_of!(StringCell, length) == abi::STRING_LENGTH as usize);
    assert!(offset_of!(StringCell, hash) == abi::STRING_HASH as usize);
    assert!(offset_of!(StringCell, data) == abi::STRING_DATA as usize);
    assert!(size_of::<StringCell>() == abi::STRING_UNITS as usize);
    assert!(size_of::<Character>() == abi::CHARACTER_SIZE as usize);
};

/// A static string of ASCII text.
macro_rules! literal {
    ($text:literal) => {{
        static STRING: $crate::native::cell::string::StringCell =
            $crate::native::cell::string::StringCell::constant($text.as_bytes(), $text.as_ptr());
        &STRING
    }};
}
pub(crate) use literal;

impl StringCell {
    pub const fn constant(text: &[u8], data: *const u8) -> Self {
        let (mut state, mut index) = (0, 0);
        while index < text.len() {
            state = abi::hash_unit(state, text[index] as u16);
            index += 1;
        }
        Self {
            header: CellHeader::new(abi::STRING_SHAPE, abi::STATIC),
            length: text.len() as u32,
            hash: AtomicU32::new(abi::finish_hash(state)),
            data: AtomicPtr::new(data.cast_mut()),
        }
    }

    pub fn new(length: usize, wide: bool, flags: u8, data: usize) -> Self {
        Self {
            header: CellHeader::new(abi::STRING_SHAPE, flags | if wide { abi::WIDE } else { 0 }),
            length: length as u32,
            hash: AtomicU32::new(0),
            data: AtomicPtr::new(data as *mut u8),
        }
    }

    pub fn len(&self) -> usize {
        self.length as usize
    }

    pub fn is_wide(&self) -> bool {
        self.header.has(abi::WIDE)
    }

    pub fn data(&self) -> usize {
        self.data.load(Acquire) as usize
    }

    /// Makes a rope flat, once its first link is the owner of these units.
    pub fn set_data(&self, data: usize) {
        self.data.store(data as *mut u8, Release);
    }

    pub fn is_rope(&self) -> bool {
        self.data() == 0
    }

    pub fn tail(&self) -> usize {
        self.header.address() + size_of::<Self>()
    }

    /// A word after the head: a half of a rope, or first the owner of a string that lacks units of its own.
    pub fn link(&self, index: usize) -> &Cell<usize> {
        // SAFETY: callers ask only for the links that this kind of string has.
        unsafe { &*(self.tail() as *const Cell<usize>).add(index) }
    }

    /// The cell that holds the units of a flat string.
    pub fn owner(&self) -> &'static CellHeader {
        let holds_units = self.data() == self.tail() || self.header.has(abi::STATIC);
        // SAFETY: the owner lives as long as the string.
        unsafe { &*((if holds_units { self.header.address() } else { self.link(0).get() }) as *const CellHeader) }
    }

    /// The cells that it keeps alive, or zeros.
    pub fn links(&self) -> [usize; 2] {
        match self.data() {
            0 => [self.link(0).get(), self.link(1).get()],
            data if data == self.tail() => [0, 0],
            _ => [self.link(0).get(), 0],
        }
    }

    /// Only for a flat string.
    pub fn flat_units(&self) -> Units<'static> {
        let data = self.data();
        // SAFETY: a flat string points to that many units, which never change.
        unsafe {
            if self.is_wide() {
                Units::Wide(slice::from_raw_parts(data as *const u16, self.len()))
            } else {
                Units::Narrow(slice::from_raw_parts(data as *const u8, self.len()))
            }
        }
    }

    /// Only for a flat string.
    #[inline]
    pub fn flat_hash(&self) -> u32 {
        let hash = self.hash.load(Relaxed);
        if hash != 0 { hash } else { self.compute_hash() }
    }

    fn compute_hash(&self) -> u32 {
        let hash = self.flat_units().hash();
        self.hash.store(hash, Relaxed);
        hash
    }

    /// Only for flat strings.
    #[inline]
    pub fn flat_equals(&self, other: &Self) -> bool {
        core::ptr::eq(self, other) || self.length == other.length && self.flat_units().equals(other.flat_units())
    }

    /// Reads the units without allocating on the heap of the program.
    pub fn read<T>(&self, reader: impl FnOnce(Units) -> T) -> T {
        if self.is_rope() { reader(Units::Wide(&gather(self))) } else { reader(self.flat_units()) }
    }

    /// A lone surrogate becomes U+FFFD.
    pub fn append_to(&self, text: &mut String) {
        self.read(|units| match units.ascii() {
            Some(ascii) => text.push_str(ascii),
            None => text.extend(units.characters().map(|each| each.unwrap_or(char::REPLACEMENT_CHARACTER))),
        });
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.append_to(&mut text);
        text
    }
}

impl Display for StringCell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text())
    }
}

#[repr(C)]
struct Character(StringCell, u8);

#[unsafe(export_name = "play_characters")]
static CHARACTERS: [Character; 256] = {
    let mut all = [const { Character(StringCell::constant(&[], core::ptr::null()), 0) }; 256];
    let mut unit = 0;
    while unit < all.len() {
        let offset = unit * size_of::<Character>() + size_of::<StringCell>();
        let data = (&raw const CHARACTERS).cast::<u8>().wrapping_add(offset);
        all[unit] = Character(StringCell::constant(&[unit as u8], data), unit as u8);
        unit += 1;
    }
    all
};

pub fn character(unit: u8) -> Str {
    &CHARACTERS[usize::from(unit)].0
}

/// Held while a rope's halves are read or replaced.
pub static ROPES: Monitor<()> = Monitor::new(());

/// The units of a rope, which stays one.
fn gather(rope: &StringCell) -> Vec<u16> {
    let mut units = vec![0; rope.len()];
    let _guard = ROPES.lock();
    // SAFETY: the lock is held, and the vector was made for it.
    unsafe { copy_leaves(rope, units.as_mut_ptr() as usize, true) };
    units
}

/// # Safety
///
/// [`ROPES`] is held, and the target has room.
pub unsafe fn copy_leaves(mut string: &StringCell, mut target: usize, wide: bool) {
    // SAFETY: a rope links to strings, and the rest is the caller's promise.
    unsafe {
        while string.is_rope() {
            let [left, right] = string.links().map(|link| &*(link as *const StringCell));
            let middle = target + (left.len() << usize::from(wide));
            // Recursing only into the shorter half bounds the depth by the logarithm of the length.
            if left.len() < right.len() {
                copy_leaves(left, target, wide);
                (string, target) = (right, middle);
            } else {
                copy_leaves(right, middle, wide);
                string = left;
            }
        }
        string.flat_units().copy_to(target, wide);
    }
}
