//! Property keys.

use std::cell::RefCell;

use indexmap::{IndexMap, IndexSet};
use playc_syntax::WellKnown;
use rustc_hash::FxBuildHasher;

use super::{Id, Value};
use crate::primitive::{Symbol, Text, number};

/// An interned string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom(u32);

/// An interned private name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Secret(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PropertyKey {
    Index(u32),
    Name(Atom),
    /// By its place among the interned symbols.
    Symbol(u32),
    /// A `$x` of the library. Unlike a `#x`, it is inherited.
    Internal(Secret),
    /// A `#x`, with the scope of the one evaluation of a class that it belongs to.
    Private(Id, Secret),
}

macro_rules! well_known {
    ($($constant:ident = $index:literal $text:literal,)+) => {
        impl PropertyKey {
            $(pub const $constant: Self = Self::Name(Atom($index));)+
        }
        const WELL_KNOWN: &[&str] = &[$($text),+];
    };
}

well_known! {
    LENGTH = 0 "length",
    NAME = 1 "name",
    MESSAGE = 2 "message",
    CONSTRUCTOR = 3 "constructor",
    TO_STRING = 4 "toString",
    VALUE_OF = 5 "valueOf",
    PROTOTYPE = 6 "prototype",
    STACK = 7 "stack",
    NEXT = 8 "next",
    RETURN = 9 "return",
    DONE = 10 "done",
    VALUE = 11 "value",
}

impl PropertyKey {
    pub fn is_public(self) -> bool {
        matches!(self, Self::Index(_) | Self::Name(_) | Self::Symbol(_))
    }

    pub fn of(symbol: WellKnown) -> Self {
        Self::Symbol(symbol as u32)
    }

    /// Indices come in ascending order, then names, then symbols.
    pub fn rank(self) -> (u8, u32) {
        match self {
            Self::Index(index) => (0, index),
            Self::Name(_) => (1, 0),
            Self::Symbol(_) | Self::Internal(_) | Self::Private(..) => (2, 0),
        }
    }
}

#[derive(Default)]
pub(crate) struct KeyInterner {
    atoms: RefCell<IndexMap<Box<[u16]>, Text, FxBuildHasher>>,
    secrets: RefCell<IndexSet<Box<str>, FxBuildHasher>>,
    symbols: RefCell<IndexSet<Symbol, FxBuildHasher>>,
}

impl KeyInterner {
    pub fn new() -> Self {
        let symbols = RefCell::new(WellKnown::ALL.iter().copied().map(Symbol::well_known).collect());
        let names = Self { atoms: RefCell::default(), secrets: RefCell::default(), symbols };
        for name in WELL_KNOWN {
            names.key_of_str(name);
        }
        names
    }

    fn atom(&self, units: &[u16]) -> Atom {
        let mut atoms = self.atoms.borrow_mut();
        Atom(atoms.get_index_of(units).unwrap_or_else(|| atoms.insert_full(units.into(), units.into()).0) as u32)
    }

    pub fn secret(&self, name: &str) -> Secret {
        let mut secrets = self.secrets.borrow_mut();
        Secret(secrets.get_index_of(name).unwrap_or_else(|| secrets.insert_full(name.into()).0) as u32)
    }

    pub fn key(&self, units: &[u16]) -> PropertyKey {
        number::parse_index(units).map_or_else(|| PropertyKey::Name(self.atom(units)), PropertyKey::Index)
    }

    pub fn key_of_str(&self, name: &str) -> PropertyKey {
        self.key(&name.encode_utf16().collect::<Vec<_>>())
    }

    /// The key that the library writes as `$name`.
    pub fn internal(&self, name: &str) -> PropertyKey {
        PropertyKey::Internal(self.secret(name))
    }

    /// A string that is made only once, however often it is asked for.
    pub fn literal(&self, units: &[u16]) -> Text {
        self.text(PropertyKey::Name(self.atom(units)))
    }

    pub fn key_of_symbol(&self, symbol: &Symbol) -> PropertyKey {
        PropertyKey::Symbol(self.symbols.borrow_mut().insert_full(symbol.clone()).0 as u32)
    }

    /// A string or a symbol.
    pub fn value(&self, key: PropertyKey) -> Value {
        match key {
            PropertyKey::Symbol(index) => Value::Symbol(self.symbols.borrow()[index as usize].clone()),
            _ => self.text(key).into(),
        }
    }

    /// The `name` of a function that is defined under a key.
    pub fn function_name(&self, key: PropertyKey, prefix: &str) -> Text {
        let name = match self.value(key) {
            Value::Symbol(symbol) => symbol.description().map(|it| Text::from("[").concat(&it).concat(&"]".into())),
            name => Some(name.to_text()),
        };
        Text::from(prefix).concat(&name.unwrap_or_default())
    }

    pub fn text(&self, key: PropertyKey) -> Text {
        match key {
            PropertyKey::Symbol(_) => self.value(key).to_text(),
            PropertyKey::Index(index) => index.to_string().into(),
            PropertyKey::Name(Atom(atom)) => self.atoms.borrow()[atom as usize].clone(),
            PropertyKey::Internal(Secret(secret)) | PropertyKey::Private(_, Secret(secret)) => {
                format!("#{}", self.secrets.borrow()[secret as usize]).into()
            }
        }
    }
}
