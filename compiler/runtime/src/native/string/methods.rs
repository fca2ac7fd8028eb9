//! The operations on strings that generated code and the library call.

use alloc::string::String;
use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;

use super::concat::flatten;
use super::{allocate, from_units, lasting, view};
use crate::abi;
use crate::native::cell::string::Str;
use crate::native::cell::units::Units;
use crate::native::program::sizes;
use crate::native::sys;
use crate::native::thread::Thread;

#[inline]
pub fn units_of(thread: &Thread, string: Str) -> Units<'static> {
    flatten(thread, string).flat_units()
}

const LONGEST_WORD: usize = 16;

#[inline(always)]
pub fn string_equal(thread: &Thread, left: Str, right: Str) -> bool {
    if core::ptr::eq(left, right) {
        return true;
    }
    let hashes = [left.hash.load(Relaxed), right.hash.load(Relaxed)];
    left.len() == right.len() && (hashes[0] == hashes[1] || hashes.contains(&0)) && units_equal(thread, left, right)
}

#[inline(never)]
fn units_equal(thread: &Thread, left: Str, right: Str) -> bool {
    let is_equal = units_of(thread, left).equals(units_of(thread, right));
    // A word that differs from one of its length tends to meet more, which its hash then tells apart without a call.
    if !is_equal && left.len() <= LONGEST_WORD {
        _ = [left, right].map(|string| string.flat_hash());
    }
    is_equal
}

pub fn string_compare(thread: &Thread, left: Str, right: Str) -> i64 {
    units_of(thread, left).compare(units_of(thread, right)) as i64
}

pub fn char_code_at(thread: &Thread, string: Str, index: i64) -> i64 {
    units_of(thread, string).at(index as usize).into()
}

pub fn from_char_code(thread: &Thread, unit: i64) -> Str {
    from_units(thread, Units::Wide(&[unit as u16]))
}

pub fn substring(thread: &Thread, string: Str, start: i64, end: i64) -> Str {
    let (start, end) = (start as usize, end as usize);
    if end - start == string.len() {
        return lasting(thread, string);
    }
    let units = units_of(thread, string).slice(start..end);
    let shift = usize::from(string.is_wide());
    if units.len() << shift <= sizes().short_string || string.header.has(abi::IN_FRAME) {
        return from_units(thread, units);
    }
    view(thread, string.owner(), string.data() + (start << shift), units.len(), string.is_wide())
}

pub fn index_of(thread: &Thread, string: Str, needle: Str, from: i64) -> i64 {
    let (text, needle) = (units_of(thread, string).slice(from as usize..string.len()), units_of(thread, needle));
    let found = match (text, needle) {
        _ if needle.len() > text.len() => None,
        _ if needle.len() == 0 => Some(0),
        (Units::Narrow(text), _) if needle.len() == 1 && text.len() <= LONGEST_WORD => {
            text.iter().position(|&byte| u16::from(byte) == needle.at(0))
        }
        (Units::Wide(text), _) if needle.len() == 1 => text.iter().position(|&unit| unit == needle.at(0)),
        (Units::Narrow(text), Units::Narrow(needle)) => {
            // SAFETY: both slices are readable.
            let found = unsafe { sys::memmem(text.as_ptr(), text.len(), needle.as_ptr(), needle.len()) };
            (!found.is_null()).then(|| found.addr() - text.as_ptr().addr())
        }
        _ => (0..=text.len() - needle.len())
            .find(|&start| text.at(start) == needle.at(0) && text.slice(start..start + needle.len()).equals(needle)),
    };
    found.map_or(-1, |offset| from + offset as i64)
}

pub fn to_upper_case(thread: &Thread, string: Str) -> Str {
    change_case(thread, string, u8::to_ascii_uppercase, str::to_uppercase)
}

pub fn to_lower_case(thread: &Thread, string: Str) -> Str {
    change_case(thread, string, u8::to_ascii_lowercase, str::to_lowercase)
}

#[inline]
fn change_case(thread: &Thread, string: Str, ascii: impl Fn(&u8) -> u8, unicode: fn(&str) -> String) -> Str {
    let units = units_of(thread, string);
    let Some(text) = units.ascii() else { return change_unicode_case(thread, units, unicode) };
    if text.bytes().all(|byte| ascii(&byte) == byte) {
        return lasting(thread, string);
    }
    let changed = allocate(thread, text.len(), false);
    for (index, byte) in text.as_bytes().iter().enumerate() {
        // SAFETY: the new string has room for as many.
        unsafe { (changed.tail() as *mut u8).add(index).write(ascii(byte)) };
    }
    changed
}

/// Converts whole runs between lone surrogates, because a final sigma depends on its neighbors.
fn change_unicode_case(thread: &Thread, units: Units, convert: fn(&str) -> String) -> Str {
    let (mut changed, mut run) = (Vec::new(), String::new());
    for character in units.characters() {
        match character {
            Ok(character) => run.push(character),
            Err(surrogate) => {
                changed.extend(convert(&core::mem::take(&mut run)).encode_utf16());
                changed.push(surrogate);
            }
        }
    }
    changed.extend(convert(&run).encode_utf16());
    from_units(thread, Units::Wide(&changed))
}
