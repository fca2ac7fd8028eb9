//! Property keys.

use core::arch::x86_64::{_mm_cvttsd_si64, _mm_set_sd};
use core::fmt::{self, Display};

use crate::abi;
use crate::native::cell::string::{Str, literal};
use crate::native::cell::value::Value;
use crate::native::number::{self, Numeral, number_to_string};
use crate::native::primitive::{hash_integer, primitive_to_string};
use crate::native::string::concat::flatten;
use crate::native::thread::Thread;

#[derive(Clone, Copy)]
pub enum Key {
    /// An integer below 2^32 - 1, however it was written.
    Index(u32),
    /// Any other flat string, a symbol, or a private or hidden key.
    Name(Str),
}

/// Such a key equals only itself.
fn is_unique(string: Str) -> bool {
    string.header.has(abi::SYMBOL | abi::PRIVATE | abi::HIDDEN)
}

impl Key {
    /// The key that a flat string spells.
    #[inline(always)]
    pub fn name(string: Str) -> Self {
        let starts_with_digit = string.len() > 0 && matches!(string.flat_units().at(0), 0x30..=0x39);
        if starts_with_digit && !is_unique(string) { Self::numeric(string) } else { Self::Name(string) }
    }

    fn numeric(string: Str) -> Self {
        let units = string.flat_units();
        let digit = |unit: u16| char::from_u32(unit.into())?.to_digit(10);
        let index = units.iter().try_fold(0u32, |index, unit| index.checked_mul(10)?.checked_add(digit(unit)?));
        let is_canonical = |&index: &u32| index != u32::MAX && (units.len() == 1 || units.at(0) != 0x30);
        index.filter(is_canonical).map_or(Self::Name(string), Self::Index)
    }

    /// All but numbers are NaNs, which give `i64::MIN`. A cast would also test the range.
    #[inline(always)]
    pub fn truncated(value: Value) -> i64 {
        // SAFETY: every x86-64 has it.
        unsafe { _mm_cvttsd_si64(_mm_set_sd(f64::from_bits(value.0))) }
    }

    #[inline]
    pub fn index_of(value: Value) -> Option<u32> {
        let index = Self::truncated(value);
        let is_exact = Value::from(index as u32) == value || value == Value::from(-0.0);
        (is_exact && index as u32 != u32::MAX).then_some(index as u32)
    }

    /// The key, if no conversion is needed to tell it.
    #[inline(always)]
    pub fn at_hand(value: Value) -> Option<Self> {
        match value.string() {
            Some(string) => (!string.is_rope()).then(|| Self::name(string)),
            None => Self::index_of(value).map(Self::Index).or_else(|| value.symbol().map(Self::Name)),
        }
    }

    /// For a string or a symbol.
    #[inline(always)]
    pub fn of(thread: &Thread, value: Value) -> Self {
        Self::at_hand(value).unwrap_or_else(|| Self::converted(thread, value))
    }

    #[inline(never)]
    fn converted(thread: &Thread, value: Value) -> Self {
        Self::name(flatten(thread, primitive_to_string(thread, value)))
    }

    /// As a table holds it.
    pub fn boxed(self) -> Value {
        match self {
            Self::Index(index) => index.into(),
            Self::Name(name) if self.is_symbol() => Value::tagged(abi::TAG_SYMBOL, name.header.address()),
            Self::Name(name) => name.into(),
        }
    }

    pub fn unboxed(value: Value) -> Option<Self> {
        value.string().or(value.symbol()).map(Self::Name).or_else(|| Self::index_of(value).map(Self::Index))
    }

    /// As the program sees it: a string or a symbol.
    pub fn to_value(self, thread: &Thread) -> Value {
        match self {
            Self::Index(index) => number_to_string(thread, index.into()).into(),
            Self::Name(_) => self.boxed(),
        }
    }

    /// Below 2^30.
    #[inline]
    pub fn hash(self) -> u32 {
        match self {
            Self::Index(index) => hash_integer(index.into()),
            Self::Name(name) => name.flat_hash(),
        }
    }

    /// Whether a flat string spells it.
    #[inline]
    pub fn is(self, other: Str) -> bool {
        match self {
            Self::Name(name) if core::ptr::eq(name, other) => true,
            Self::Name(name) => {
                name.flat_hash() == other.flat_hash()
                    && !is_unique(name)
                    && !is_unique(other)
                    && name.flat_equals(other)
            }
            Self::Index(index) => matches!(Self::name(other), Self::Index(other) if other == index),
        }
    }

    #[inline(always)]
    pub fn is_length(self) -> bool {
        matches!(self, Self::Name(name) if name.len() == 6 && self.is(literal!("length")))
    }

    pub fn is_public(self) -> bool {
        !matches!(self, Self::Name(name) if name.header.has(abi::PRIVATE | abi::HIDDEN))
    }

    /// Those of a property that a store adds.
    pub fn usual_attributes(self) -> u32 {
        if self.is_public() { abi::ORDINARY } else { abi::ORDINARY & !abi::ENUMERABLE }
    }

    pub fn is_symbol(self) -> bool {
        matches!(self, Self::Name(name) if name.header.has(abi::SYMBOL))
    }

    pub fn is_string(self) -> bool {
        !matches!(self, Self::Name(name) if is_unique(name))
    }

    pub fn is_private(self) -> bool {
        matches!(self, Self::Name(name) if name.header.has(abi::PRIVATE))
    }

    /// Whether a typed array takes it for an element, in bounds or not.
    pub fn is_numeric(self) -> bool {
        let Self::Name(name) = self else { return true };
        let may_be = name.len() > 0 && matches!(name.flat_units().at(0) as u8, b'-' | b'0'..=b'9' | b'I' | b'N');
        may_be
            && self.is_string()
            && (self.is(literal!("-0")) || Numeral::of(number::parse(name)).units().equals(name.flat_units()))
    }
}

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => index.fmt(f),
            Self::Name(name) if self.is_symbol() => write!(f, "Symbol({name})"),
            Self::Name(name) => name.fmt(f),
        }
    }
}
