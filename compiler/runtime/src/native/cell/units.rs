//! The code units of a flat string, in either width.

use core::cmp::Ordering;
use core::ops::Range;

use crate::abi;

#[derive(Clone, Copy)]
pub enum Units<'a> {
    Narrow(&'a [u8]),
    Wide(&'a [u16]),
}

impl<'a> Units<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Narrow(bytes) => bytes.len(),
            Self::Wide(units) => units.len(),
        }
    }

    pub fn at(self, index: usize) -> u16 {
        match self {
            Self::Narrow(bytes) => bytes[index].into(),
            Self::Wide(units) => units[index],
        }
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Narrow(bytes) => Self::Narrow(&bytes[range]),
            Self::Wide(units) => Self::Wide(&units[range]),
        }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// A lone surrogate is an error.
    pub fn characters(self) -> impl Iterator<Item = Result<char, u16>> {
        char::decode_utf16(self.iter()).map(|each| each.map_err(|error| error.unpaired_surrogate()))
    }

    /// The text, if it is narrow and all ASCII.
    pub fn ascii(self) -> Option<&'a str> {
        match self {
            // SAFETY: ASCII is UTF-8.
            Self::Narrow(bytes) if bytes.is_ascii() => Some(unsafe { str::from_utf8_unchecked(bytes) }),
            _ => None,
        }
    }

    pub fn needs_width(self) -> bool {
        matches!(self, Self::Wide(units) if units.iter().any(|&unit| unit > 255))
    }

    pub fn hash(self) -> u32 {
        match self {
            Self::Narrow(bytes) => abi::string_hash(bytes.iter().map(|&byte| byte.into())),
            Self::Wide(units) => abi::string_hash(units.iter().copied()),
        }
    }

    pub fn equals(self, other: Units) -> bool {
        match (self, other) {
            (Self::Narrow(left), Units::Narrow(right)) if left.len() <= 8 => left.iter().eq(right),
            (Self::Narrow(left), Units::Narrow(right)) => left == right,
            _ => self.len() == other.len() && self.compare(other).is_eq(),
        }
    }

    pub fn compare(self, other: Units) -> Ordering {
        match (self, other) {
            (Self::Narrow(left), Units::Narrow(right)) => left.cmp(right),
            _ => self.iter().cmp(other.iter()),
        }
    }

    /// Writes the units in the given width, and returns the address after them.
    ///
    /// # Safety
    ///
    /// The target has room for them, and does not overlap them.
    #[inline]
    pub unsafe fn copy_to(self, target: usize, wide: bool) -> usize {
        // SAFETY: the caller's promise.
        unsafe {
            match (self, wide) {
                (Self::Narrow(bytes), false) => copy_bytes(bytes, target as *mut u8),
                _ => self.convert_to(target, wide),
            }
        }
        target + (self.len() << usize::from(wide))
    }

    /// # Safety
    ///
    /// As for `copy_to`.
    #[inline(never)]
    unsafe fn convert_to(self, target: usize, wide: bool) {
        // SAFETY: the caller's promise.
        unsafe {
            match (self, wide) {
                (Self::Wide(units), true) => units.as_ptr().copy_to_nonoverlapping(target as *mut u16, units.len()),
                (_, true) => self.iter().enumerate().for_each(|(at, unit)| (target as *mut u16).add(at).write(unit)),
                _ => self.iter().enumerate().for_each(|(at, unit)| (target as *mut u8).add(at).write(unit as u8)),
            }
        }
    }
}

/// A few bytes go as two words that may overlap, which is quicker than a call.
///
/// # Safety
///
/// The target has room for them, and does not overlap them.
#[inline(always)]
unsafe fn copy_bytes(bytes: &[u8], target: *mut u8) {
    let (source, count) = (bytes.as_ptr(), bytes.len());
    // SAFETY: each range lies within the bytes.
    let ends = |size: usize| unsafe {
        source.copy_to_nonoverlapping(target, size);
        source.add(count - size).copy_to_nonoverlapping(target.add(count - size), size);
    };
    match count {
        0 => {}
        1 => ends(1),
        2..4 => ends(2),
        4..8 => ends(4),
        8..=16 => ends(8),
        // SAFETY: the caller's promise.
        _ => unsafe { source.copy_to_nonoverlapping(target, count) },
    }
}
