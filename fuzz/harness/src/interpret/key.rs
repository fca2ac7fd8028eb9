//! The keys of properties.

use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use playc::internals::ir::{KeyId, Module, PropertyKey};
use playc_oracle::primitive::{Symbol, Text, number};
use playc_syntax::{JsString, WellKnown};
use rustc_hash::FxBuildHasher;

use super::heap::Value;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Index(u32),
    Name(KeyId),
    /// A symbol that the run has made, by the order of their first use as keys.
    Fresh(usize),
}

pub(super) const LENGTH: Key = Key::Name(KeyId::LENGTH);
pub(super) const NAME: Key = Key::Name(KeyId::NAME);

/// The module's keys under their own ids, and then those that the run has computed.
pub(super) struct Keys {
    names: IndexSet<PropertyKey, FxBuildHasher>,
    symbols: IndexSet<Symbol, FxBuildHasher>,
}

impl Keys {
    pub fn new(module: &Module) -> Self {
        Self { names: module.keys().map(|(_, key)| key.clone()).collect(), symbols: IndexSet::default() }
    }

    pub fn of_id(&self, id: KeyId) -> Key {
        match &self.names[id.index()] {
            PropertyKey::Public(name) => number::parse_index(name).map_or(Key::Name(id), Key::Index),
            PropertyKey::Symbol(_) | PropertyKey::Hidden(_) | PropertyKey::Private(..) => Key::Name(id),
        }
    }

    pub fn of_primitive(&mut self, value: &Value) -> Key {
        let key = match value {
            Value::Number(number) if let Some(index) = number::to_index(*number) => return Key::Index(index),
            Value::Symbol(symbol) => match WellKnown::ALL.iter().find(|&&known| Symbol::well_known(known) == *symbol) {
                Some(&known) => PropertyKey::Symbol(known),
                None => return Key::Fresh(self.symbols.insert_full(symbol.clone()).0),
            },
            _ => PropertyKey::Public(value.to_text().units().iter().copied().collect::<JsString>()),
        };
        let (index, _) = self.names.insert_full(key);
        self.of_id(KeyId::new(index))
    }

    /// `None` if no object can have it.
    pub fn find(&self, key: &PropertyKey) -> Option<Key> {
        self.names.get_index_of(key).map(|index| Key::Name(KeyId::new(index)))
    }

    fn spelling(&self, key: Key) -> Option<&PropertyKey> {
        if let Key::Name(id) = key { Some(&self.names[id.index()]) } else { None }
    }

    /// Whether it is a string or a symbol.
    pub fn is_public(&self, key: Key) -> bool {
        self.spelling(key).is_none_or(PropertyKey::is_visible)
    }

    pub fn is_private(&self, key: Key) -> bool {
        matches!(self.spelling(key), Some(PropertyKey::Private(..)))
    }

    pub fn is_symbol(&self, key: Key) -> bool {
        matches!(key, Key::Fresh(_)) || matches!(self.spelling(key), Some(PropertyKey::Symbol(_)))
    }

    pub fn is_named(&self, key: Key, wanted: &str) -> bool {
        matches!(self.spelling(key), Some(PropertyKey::Public(name)) if name.is(wanted))
    }

    /// Whether a typed array takes it for an index, valid or not.
    pub fn is_numeric(&self, key: Key) -> bool {
        matches!(key, Key::Index(_))
            || matches!(self.spelling(key), Some(PropertyKey::Public(name)) if number::is_numeric_name(&name.to_string()))
    }

    /// Whether it is among the names that a shape lacks.
    pub fn is_among(&self, key: Key, names: &str) -> bool {
        names.split(' ').any(|each| match self.spelling(key) {
            Some(PropertyKey::Public(name)) => name.len() == each.len() && name.is(each),
            Some(PropertyKey::Symbol(symbol)) => each.strip_prefix("Symbol.") == Some(symbol.name()),
            Some(PropertyKey::Hidden(_) | PropertyKey::Private(..)) | None => false,
        })
    }

    /// A string or a symbol.
    pub fn value(&self, key: Key) -> Value {
        match key {
            Key::Index(index) => Text::from(index.to_string()).into(),
            Key::Fresh(index) => Value::Symbol(self.symbols[index].clone()),
            Key::Name(id) => match &self.names[id.index()] {
                PropertyKey::Public(name) => Text::from(&**name).into(),
                &PropertyKey::Symbol(known) => Value::Symbol(Symbol::well_known(known)),
                PropertyKey::Hidden(name) | PropertyKey::Private(name, _) => Text::from(format!("#{name}")).into(),
            },
        }
    }
}
