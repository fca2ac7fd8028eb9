//! Values and objects. Nothing is ever freed: the fuel bounds what a run allocates.

use std::rc::Rc;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use playc::internals::ir::{Constant, Kinds, Module, Role, Shape, SiteId, Slot};
use playc_oracle::primitive::element;
use playc_oracle::primitive::{self, Symbol, Text};
use playc_syntax::TypedKind;
use playc_syntax::attribute::{ACCESSOR, CONFIGURABLE, ENUMERABLE, PRESENT, WRITABLE};
use rustc_hash::FxHashMap;

use super::claims::{Lease, Lockers};
use super::key::Key;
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
        self.demand("a primitive", |value| (!matches!(value, Value::Object(_) | Value::Symbol(_))).then_some(value))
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
    /// In a dictionary, accessors are a tuple of the getter and the setter.
    pub datum: Datum,
    /// Its place in the order of creation.
    pub rank: u32,
    /// As they were before the object was sealed or frozen.
    pub attributes: u32,
}

/// What an assignment gives a new property.
pub(super) const ORDINARY: u32 = PRESENT | ENUMERABLE | CONFIGURABLE | WRITABLE;

fn attributes_of(slot: &Slot) -> u32 {
    let by_role = match slot.role {
        Role::Data => WRITABLE,
        Role::ReadOnly => 0,
        Role::Getter | Role::Setter => ACCESSOR,
    };
    PRESENT | by_role | if slot.enumerable { ENUMERABLE } else { 0 } | if slot.configurable { CONFIGURABLE } else { 0 }
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Integrity {
    #[default]
    Extensible,
    Closed,
    Sealed,
    Frozen,
}

/// What reflection has done to an object as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Quirks {
    pub integrity: Integrity,
    pub later_prototype: Option<Option<Object>>,
    pub is_proxy: bool,
    /// Of an array.
    pub has_fixed_length: bool,
    /// Of a function: whether it has lost the `length` and the `name` that it was made with.
    pub has_lost: [bool; 2],
}

/// The elements of a typed array: some of the bytes that `owner` holds.
#[derive(Clone, Copy)]
pub(super) struct TypedWindow {
    pub owner: Object,
    pub kind: TypedKind,
    /// In bytes.
    pub start: usize,
    pub length: usize,
}

impl TypedWindow {
    pub fn byte_of(self, index: usize) -> usize {
        self.start + index * element::size(self.kind)
    }

    pub fn load(self, heap: &Heap, index: usize) -> Datum {
        element::load(self.kind, &heap[self.owner].bytes[self.byte_of(index)..]).into()
    }

    pub fn store(self, heap: &mut Heap, index: usize, number: f64) {
        element::store(self.kind, &mut heap[self.owner].bytes[self.byte_of(index)..], number);
    }
}

pub(super) struct HeapRecord {
    pub site: SiteId,
    pub slots: Vec<DictionaryEntry>,
    pub dictionary: FxHashMap<Key, DictionaryEntry>,
    pub next_rank: u32,
    pub elements: VecDeque<Datum>,
    /// How much longer an array is than its `elements`. What lies there is in the dictionary, as is a redefined element.
    pub overhang: usize,
    pub window: Option<TypedWindow>,
    pub bytes: Vec<u8>,
    pub quirks: Quirks,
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
                .map(|((datum, slot), rank)| DictionaryEntry { datum, rank, attributes: attributes_of(slot) })
                .collect(),
            dictionary: FxHashMap::default(),
            next_rank: shape.slots.len() as u32,
            elements: VecDeque::new(),
            overhang: 0,
            window: None,
            bytes: Vec::new(),
            quirks: Quirks::default(),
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
            &Constant::Symbol(known) => Value::Symbol(Symbol::well_known(known)).into(),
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
