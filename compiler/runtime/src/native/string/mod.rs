//! Making strings.

pub mod concat;
pub mod methods;
pub mod symbol;

use alloc::vec::Vec;

use super::cell::header::CellHeader;
use super::cell::string::{Str, StringCell, character, literal};
use super::cell::units::Units;
use super::thread::Thread;
use super::{heap, process};
use crate::abi;

fn require_length(length: usize) {
    if length > abi::MAX_STRING_LENGTH as usize {
        process::unsupported(format_args!("a string of {length} units"));
    }
}

/// A string that holds its units, which the caller writes.
#[inline]
fn allocate(thread: &Thread, length: usize, wide: bool) -> Str {
    // Never empty, so that the units lie within the cell.
    heap::allocate_with(thread, (length << usize::from(wide)).max(1), |tail| StringCell::new(length, wide, 0, tail))
}

/// A string over units that `owner` holds.
fn view(thread: &Thread, owner: &'static CellHeader, data: usize, length: usize, wide: bool) -> Str {
    let string = heap::allocate_with(thread, size_of::<usize>(), |_| StringCell::new(length, wide, 0, data));
    string.link(0).set(owner.address());
    string
}

pub fn from_units(thread: &Thread, units: Units) -> Str {
    match units.len() {
        0 => literal!(""),
        1 if units.at(0) < 256 => character(units.at(0) as u8),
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

/// The string, or a copy if it lives in a frame.
pub fn lasting(thread: &Thread, string: Str) -> Str {
    if string.header.has(abi::IN_FRAME) { from_units(thread, string.flat_units()) } else { string }
}
