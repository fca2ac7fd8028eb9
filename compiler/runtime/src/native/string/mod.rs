//! Strings, of Latin-1 bytes or UTF-16 units.
//!
//! A flat string holds its units, or points into those of an owner. A rope holds two strings until somebody needs its
//! units, and then becomes flat.

pub mod concat;
pub mod methods;
mod units;

use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::{self, Display};
use core::mem::offset_of;
use core::slice;
use core::sync::atomic::Ordering::{Acquire, Relaxed};
use core::sync::atomic::{AtomicPtr, AtomicU32};

pub use self::units::Units;
use super::heap::{self, Header};
use super::program;
use super::thread::Thread;
use crate::abi;

pub type Str = &'static StringCell;

#[repr(C)]
pub struct StringCell {
    pub header: Header,
    length: u32,
    hash: AtomicU32,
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
        static STRING: $crate::native::string::StringCell =
            $crate::native::string::StringCell::constant($text.as_bytes(), $text.as_ptr());
        &STRING
    }};
}
pub(super) use literal;

impl StringCell {
    pub const fn constant(text: &[u8], data: *const u8) -> Self {
        let (mut state, mut index) = (0, 0);
        while index < text.len() {
            state = abi::hash_unit(state, text[index] as u16);
            index += 1;
        }
        Self {
            header: Header::new(abi::STRING_SHAPE, abi::STATIC),
            length: text.len() as u32,
            hash: AtomicU32::new(abi::finish_hash(state)),
            data: AtomicPtr::new(data.cast_mut()),
        }
    }

    fn new(length: usize, wide: bool, flags: u8, data: usize) -> Self {
        Self {
            header: Header::new(abi::STRING_SHAPE, flags | if wide { abi::WIDE } else { 0 }),
            length: length as u32,
            hash: AtomicU32::new(0),
            data: AtomicPtr::new(data as *mut u8),
        }
    }

    pub fn len(&self) -> usize {
        self.length as usize
    }

    fn is_wide(&self) -> bool {
        self.header.has(abi::WIDE)
    }

    fn data(&self) -> usize {
        self.data.load(Acquire) as usize
    }

    pub fn is_rope(&self) -> bool {
        self.data() == 0
    }

    fn tail(&self) -> usize {
        self.header.address() + size_of::<Self>()
    }

    /// A word after the head: a half of a rope, or first the owner of a string that lacks units of its own.
    fn link(&self, index: usize) -> &Cell<usize> {
        // SAFETY: callers ask only for the links that this kind of string has.
        unsafe { &*(self.tail() as *const Cell<usize>).add(index) }
    }

    /// The cell that holds the units of a flat string.
    fn owner(&self) -> &'static Header {
        let holds_units = self.data() == self.tail() || self.header.has(abi::STATIC);
        // SAFETY: the owner lives as long as the string.
        unsafe { &*((if holds_units { self.header.address() } else { self.link(0).get() }) as *const Header) }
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

    #[inline]
    pub fn units(&'static self, thread: &Thread) -> Units<'static> {
        concat::flatten(thread, self).flat_units()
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

    /// Itself, or a copy if it lives in a frame.
    pub fn lasting(&'static self, thread: &Thread) -> Str {
        if self.header.has(abi::IN_FRAME) { from_units(thread, self.flat_units()) } else { self }
    }

    /// Reads the units without allocating on the heap of the program.
    pub fn read<T>(&self, reader: impl FnOnce(Units) -> T) -> T {
        if self.is_rope() { reader(Units::Wide(&concat::gather(self))) } else { reader(self.flat_units()) }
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

fn require_length(length: usize) {
    if length > abi::MAX_STRING_LENGTH as usize {
        program::unsupported(format_args!("a string of {length} units"));
    }
}

/// A string that holds its units, which the caller writes.
#[inline]
fn allocate(thread: &Thread, length: usize, wide: bool) -> Str {
    // Never empty, so that the units lie within the cell.
    heap::allocate_with(thread, (length << usize::from(wide)).max(1), |tail| StringCell::new(length, wide, 0, tail))
}

/// A string over units that `owner` holds.
fn view(thread: &Thread, owner: &'static Header, data: usize, length: usize, wide: bool) -> Str {
    let string = heap::allocate_with(thread, size_of::<usize>(), |_| StringCell::new(length, wide, 0, data));
    string.link(0).set(owner.address());
    string
}

pub fn from_units(thread: &Thread, units: Units) -> Str {
    match units.len() {
        0 => literal!(""),
        1 if units.at(0) < 256 => &CHARACTERS[usize::from(units.at(0))].0,
        length => {
            require_length(length);
            let wide = units.needs_width();
            let string = allocate(thread, length, wide);
            // SAFETY: the new string has room for them.
            unsafe { units.copy_to(string.tail(), wide) };
            string
        }
    }
}

pub fn from_utf8(thread: &Thread, text: &str) -> Str {
    if text.is_ascii() {
        return from_units(thread, Units::Narrow(text.as_bytes()));
    }
    from_units(thread, Units::Wide(&text.encode_utf16().collect::<Vec<_>>()))
}

/// Makes a string in a frame's buffer, of units that fit it and lie elsewhere.
pub fn in_frame(buffer: usize, units: Units) -> Str {
    let wide = matches!(units, Units::Wide(_));
    let data = buffer + size_of::<StringCell>();
    // SAFETY: generated code passes `FRAME_STRING_SIZE` aligned bytes.
    unsafe {
        (buffer as *mut StringCell).write(StringCell::new(units.len(), wide, abi::IN_FRAME, data));
        units.copy_to(data, wide);
        &*(buffer as *const StringCell)
    }
}
