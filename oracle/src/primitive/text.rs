//! Strings of UTF-16 code units.

use std::cell::{Ref, RefCell};
use std::fmt;
use std::rc::Rc;

/// An immutable string: a prefix of a buffer that only grows, so that building one with `+=` is linear.
#[derive(Clone, Default)]
pub struct Text {
    buffer: Rc<RefCell<Vec<u16>>>,
    length: usize,
}

impl Text {
    /// Node's limit, past which concatenation throws a `RangeError`.
    pub const MAX_LENGTH: usize = (1 << 29) - 24;

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn units(&self) -> Ref<'_, [u16]> {
        Ref::map(self.buffer.borrow(), |buffer| &buffer[..self.length])
    }

    pub fn is(&self, other: &str) -> bool {
        self.units().iter().copied().eq(other.encode_utf16())
    }

    /// How many code units [`concat`](Self::concat) would copy.
    pub fn concat_cost(&self, tail: &Self) -> usize {
        if self.extends_in_place(tail) { tail.length } else { self.length + tail.length }
    }

    fn extends_in_place(&self, tail: &Self) -> bool {
        self.length == self.buffer.borrow().len() && !Rc::ptr_eq(&self.buffer, &tail.buffer)
    }

    pub fn concat(&self, tail: &Self) -> Self {
        if !self.extends_in_place(tail) {
            return [&*self.units(), &*tail.units()].concat().into();
        }
        self.buffer.borrow_mut().extend_from_slice(&tail.units());
        Self { buffer: self.buffer.clone(), length: self.length + tail.length }
    }

    /// The first match that starts at or after `from`.
    pub fn find(&self, needle: &Self, from: usize) -> Option<usize> {
        let (units, needle) = (self.units(), needle.units());
        (from..=units.len()).find(|&start| units[start..].starts_with(&needle))
    }

    /// Applies `convert` to each run of well-formed text, and keeps the lone surrogates between them.
    pub fn map_well_formed(&self, convert: impl Fn(&str) -> String) -> Self {
        let (mut units, mut run) = (Vec::new(), String::new());
        for decoded in char::decode_utf16(self.units().iter().copied()) {
            match decoded {
                Ok(character) => run.push(character),
                Err(error) => {
                    units.extend(convert(&std::mem::take(&mut run)).encode_utf16());
                    units.push(error.unpaired_surrogate());
                }
            }
        }
        units.extend(convert(&run).encode_utf16());
        units.into()
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        *self.units() == *other.units()
    }
}

impl From<Vec<u16>> for Text {
    fn from(units: Vec<u16>) -> Self {
        Self { length: units.len(), buffer: Rc::new(RefCell::new(units)) }
    }
}

impl From<&[u16]> for Text {
    fn from(units: &[u16]) -> Self {
        units.to_vec().into()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.encode_utf16().collect::<Vec<_>>().into()
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

/// Lone surrogates show as U+FFFD, as they do in Node's output.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf16_lossy(&self.units()))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.to_string())
    }
}
