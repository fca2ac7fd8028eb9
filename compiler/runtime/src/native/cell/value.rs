//! Boxed values.

use super::object::Object;
use super::string::Str;
use crate::abi;

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Value(pub u64);

#[derive(Clone, Copy)]
pub enum Unboxed {
    /// Also a hole.
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(Str),
    Symbol(Str),
    Object(Object),
}

impl Value {
    pub const UNDEFINED: Self = Self(abi::UNDEFINED);
    pub const NULL: Self = Self(abi::NULL);
    pub const HOLE: Self = Self(abi::HOLE);

    pub fn tagged(tag: u64, address: usize) -> Self {
        Self(tag << abi::TAG_SHIFT | address as u64)
    }

    fn tag(self) -> u64 {
        self.0 >> abi::TAG_SHIFT
    }

    /// The address of a string, a symbol or an object.
    pub fn pointer(self) -> Option<usize> {
        matches!(self.tag(), abi::TAG_STRING..=abi::TAG_SYMBOL).then_some((self.0 & abi::POINTER_MASK) as usize)
    }

    pub fn number(self) -> Option<f64> {
        (self.tag().wrapping_sub(abi::TAG_SPECIAL) >= abi::TAG_COUNT).then(|| f64::from_bits(self.0))
    }

    pub fn string(self) -> Option<Str> {
        // SAFETY: the tag says what the pointer is.
        (self.tag() == abi::TAG_STRING).then(|| unsafe { &*((self.0 & abi::POINTER_MASK) as *const _) })
    }

    pub fn symbol(self) -> Option<Str> {
        // SAFETY: the tag says what the pointer is.
        (self.tag() == abi::TAG_SYMBOL).then(|| unsafe { &*((self.0 & abi::POINTER_MASK) as *const _) })
    }

    pub fn object(self) -> Option<Object> {
        // SAFETY: the tag says what the pointer is.
        (self.tag() == abi::TAG_OBJECT).then(|| unsafe { &*((self.0 & abi::POINTER_MASK) as *const _) })
    }

    pub fn function(self) -> Option<Object> {
        self.object().filter(|object| object.is_function())
    }

    pub fn is_nullish(self) -> bool {
        self.0 | 1 == abi::NULL
    }

    /// Nothing, for a hole.
    pub fn present(self) -> Option<Self> {
        (self != Self::HOLE).then_some(self)
    }

    pub fn or_undefined(self) -> Self {
        self.present().unwrap_or(Self::UNDEFINED)
    }

    pub fn unbox(self) -> Unboxed {
        if let Some(number) = self.number() {
            Unboxed::Number(number)
        } else if let Some(string) = self.string() {
            Unboxed::String(string)
        } else if let Some(object) = self.object() {
            Unboxed::Object(object)
        } else if let Some(symbol) = self.symbol() {
            Unboxed::Symbol(symbol)
        } else {
            match self.0 {
                abi::NULL => Unboxed::Null,
                abi::FALSE | abi::TRUE => Unboxed::Boolean(self.0 == abi::TRUE),
                _ => Unboxed::Undefined,
            }
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self(number.to_bits())
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        f64::from(number).into()
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self(abi::FALSE + u64::from(truth))
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::UNDEFINED
    }
}

impl From<Str> for Value {
    fn from(string: Str) -> Self {
        Self::tagged(abi::TAG_STRING, string.header.address())
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::tagged(abi::TAG_OBJECT, object.header.address())
    }
}
