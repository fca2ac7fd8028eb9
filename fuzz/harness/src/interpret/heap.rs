//! Values, objects and keys. Nothing is ever freed: the fuel bounds what a run allocates.

use std::rc::Rc;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use indexmap::IndexSet;
use playc::internals::ir::{Constant, KeyId, Kinds, Module, PropertyKey, Shape, SiteId};
use playc_oracle::primitive::{self, Text, number};
use playc_syntax::JsString;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::claims::{Lease, Lockers};
use super::{Machine, Run, Stop};

/// Later ones are greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Object(u32);
entity_impl!(Object, "object");

pub(super) type Value = primitive::Value<Object>;

/// What a node or a place in memory holds.
#[derive(Clone, Default)]
pub(super) enum Datum {
    Value(Value),
    FrameString(Text, Lease),
    Hole,
    Tuple(Rc<[Datum]>),
    /// Nothing that matters may depend on it.
    #[default]
    Unset,
}

impl Datum {
    pub const UNDEFINED: Self = Self::Value(Value::Undefined);

    pub fn is_hole(&self) -> bool {
        matches!(self, Self::Hole)
    }

    pub fn or_undefined(self) -> Self {
        if self.is_hole() { Self::UNDEFINED } else { self }
    }

    pub fn as_object(&self) -> Option<Object> {
        if let Self::Value(Value::Object(object)) = self { Some(*object) } else { None }
    }

    pub fn value(&self) -> Run<Value> {
        match self {
            Self::Value(value) => Ok(value.clone()),
            Self::FrameString(text, _) => Ok(text.clone().into()),
            Self::Hole => Err(Stop::Breach("the hole is used as a value".into())),
            Self::Tuple(_) => Err(Stop::Breach("a tuple is used as a value".into())),
            Self::Unset => Err(Stop::Breach("a value is used that was never set".into())),
        }
    }

    pub fn primitive(&self) -> Run<Value> {
        self.demand("a primitive", |value| value.as_object().is_none().then_some(value))
    }

    pub fn number(&self) -> Run<f64> {
        self.demand("a number", |value| if let Value::Number(number) = value { Some(number) } else { None })
    }

    pub fn boolean(&self) -> Run<bool> {
        self.demand("a boolean", |value| if let Value::Boolean(boolean) = value { Some(boolean) } else { None })
    }

    pub fn text(&self) -> Run<Text> {
        self.demand("a string", |value| if let Value::String(text) = value { Some(text) } else { None })
    }

    pub fn object(&self) -> Run<Object> {
        self.demand("an object", |value| value.as_object().copied())
    }

    pub fn demand<T>(&self, what: &str, extract: impl FnOnce(Value) -> Option<T>) -> Run<T> {
        extract(self.value()?).ok_or_else(|| Stop::Breach(format!("an operand is not {what}")))
    }
}

impl<T: Into<Value>> From<T> for Datum {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(object)
    }
}

/// A slot, or a property in a dictionary.
#[derive(Clone)]
pub(super) struct DictionaryEntry {
    pub datum: Datum,
    /// Its place in the order of creation.
    pub rank: u32,
    pub enumerable: bool,
}

/// The elements of a typed array: some of those that `owner` holds.
#[derive(Clone, Copy)]
pub(super) struct TypedWindow {
    pub owner: Object,
    pub start: usize,
    pub length: usize,
}

pub(super) struct HeapRecord {
    pub site: SiteId,
    pub slots: Vec<DictionaryEntry>,
    pub dictionary: FxHashMap<Key, DictionaryEntry>,
    pub next_rank: u32,
    pub elements: VecDeque<Datum>,
    pub window: Option<TypedWindow>,
    pub frozen: bool,
    pub lease: Option<Lease>,
    pub lockers: Lockers,
}

#[derive(Default)]
pub(super) struct Heap {
    records: PrimaryMap<Object, HeapRecord>,
    statics: FxHashMap<SiteId, Object>,
    /// By the address of the constant.
    strings: FxHashMap<usize, Text>,
}

impl Heap {
    pub fn new(module: &Module) -> Self {
        let statics = || module.sites.iter().filter_map(|(id, site)| Some((id, site.contents.as_ref()?)));
        let numbered = statics().enumerate().map(|(index, (site, _))| (site, Object::new(index)));
        let mut heap = Self { statics: numbered.collect(), ..Self::default() };
        for (site, contents) in statics() {
            let contents: Vec<Datum> = contents.iter().map(|constant| heap.constant(constant)).collect();
            if site.kinds() == Kinds::ARRAY {
                let array = heap.push(site, module.shape_of(site), []);
                heap[array].elements = contents.into();
            } else {
                heap.push(site, module.shape_of(site), contents);
            }
        }
        heap
    }

    pub fn push(&mut self, site: SiteId, shape: &Shape, slots: impl IntoIterator<Item = Datum>) -> Object {
        let ranked = slots.into_iter().zip(&shape.slots).zip(0..);
        self.records.push(HeapRecord {
            site,
            slots: ranked
                .map(|((datum, slot), rank)| DictionaryEntry { datum, rank, enumerable: slot.enumerable })
                .collect(),
            dictionary: FxHashMap::default(),
            next_rank: shape.slots.len() as u32,
            elements: VecDeque::new(),
            window: None,
            frozen: false,
            lease: None,
            lockers: Lockers::default(),
        })
    }

    pub fn next_object(&self) -> Object {
        self.records.next_key()
    }

    pub fn static_object(&self, site: SiteId) -> Object {
        self.statics[&site]
    }

    pub fn constant(&mut self, constant: &Constant) -> Datum {
        match constant {
            Constant::Undefined => Datum::UNDEFINED,
            Constant::Null => Value::Null.into(),
            Constant::Boolean(boolean) => (*boolean).into(),
            Constant::Number(number) => (*number).into(),
            Constant::String(text) => {
                self.strings.entry(text.as_ptr().addr()).or_insert_with(|| Text::from(&**text)).clone().into()
            }
            Constant::Object(site) => self.static_object(*site).into(),
            Constant::Hole => Datum::Hole,
            Constant::Unset => Datum::Unset,
        }
    }
}

impl Index<Object> for Heap {
    type Output = HeapRecord;

    fn index(&self, object: Object) -> &HeapRecord {
        &self.records[object]
    }
}

impl IndexMut<Object> for Heap {
    fn index_mut(&mut self, object: Object) -> &mut HeapRecord {
        &mut self.records[object]
    }
}

impl<'m> Machine<'m> {
    pub(super) fn shape(&self, object: Object) -> &'m Shape {
        self.module.shape_of(self.heap[object].site)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Index(u32),
    Name(KeyId),
}

/// The module's keys under their own ids, and then those that the run has computed.
pub(super) struct Keys(IndexSet<PropertyKey, FxBuildHasher>);

impl Keys {
    pub fn new(module: &Module) -> Self {
        Self(module.keys().map(|(_, key)| key.clone()).collect())
    }

    pub fn of_id(&self, id: KeyId) -> Key {
        match &self.0[id.index()] {
            PropertyKey::Public(name) => number::parse_index(name).map_or(Key::Name(id), Key::Index),
            PropertyKey::Hidden(_) | PropertyKey::Private(..) => Key::Name(id),
        }
    }

    pub fn of_primitive(&mut self, value: &Value) -> Key {
        if let Value::Number(number) = value
            && let Some(index) = number::to_index(*number)
        {
            return Key::Index(index);
        }
        let name: JsString = value.to_text().units().iter().copied().collect();
        let (index, _) = self.0.insert_full(PropertyKey::Public(name));
        self.of_id(KeyId::new(index))
    }

    /// `None` if no object can have it.
    pub fn find(&self, key: &PropertyKey) -> Option<Key> {
        self.0.get_index_of(key).map(|index| Key::Name(KeyId::new(index)))
    }

    fn spelling(&self, key: Key) -> Option<&PropertyKey> {
        if let Key::Name(id) = key { Some(&self.0[id.index()]) } else { None }
    }

    pub fn is_public(&self, key: Key) -> bool {
        matches!(self.spelling(key), None | Some(PropertyKey::Public(_)))
    }

    pub fn is_private(&self, key: Key) -> bool {
        matches!(self.spelling(key), Some(PropertyKey::Private(..)))
    }

    pub fn text(&self, key: Key) -> Text {
        match key {
            Key::Index(index) => index.to_string().into(),
            Key::Name(id) => match &self.0[id.index()] {
                PropertyKey::Public(name) => Text::from(&**name),
                PropertyKey::Hidden(name) | PropertyKey::Private(name, _) => format!("#{name}").into(),
            },
        }
    }
}
