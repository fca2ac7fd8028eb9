//! Objects: the slots that their shape lists, an annex or a table for any other property, and the elements of an array.

use core::cell::Cell;
use core::mem::offset_of;

use super::annex::Annex;
use super::header::{CellHeader, TABLE};
use super::string::Str;
use super::table::{Quirk, Table};
use super::value::Value;
use crate::abi::{self, Kind, Representation, Role, Shape};
use crate::native::program::{self, table};

pub type Object = &'static ObjectCell;

#[repr(C)]
pub struct ObjectCell {
    pub header: CellHeader,
    pub extra: Cell<Option<&'static CellHeader>>,
}

impl Representation {
    /// A hole stays one.
    #[inline]
    pub fn decode(self, word: u64) -> Value {
        match self {
            Self::Boxed => Value(word),
            _ if word == abi::HOLE => Value::HOLE,
            Self::Int if word as i64 == abi::INT_UNDEFINED => Value::UNDEFINED,
            Self::Int => (word as i64 as f64).into(),
            _ if word == 0 => Value::NULL,
            Self::Object => Value::tagged(abi::TAG_OBJECT, word as usize),
            Self::String => Value::tagged(abi::TAG_STRING, word as usize),
        }
    }
}

impl ObjectCell {
    pub fn shape(&self) -> &'static Shape {
        program::shape(self.header.shape)
    }

    pub fn is_function(&self) -> bool {
        self.shape().kind == Kind::Function
    }

    pub fn is_extensible(&self) -> bool {
        !self.header.has(abi::INEXTENSIBLE)
    }

    #[inline]
    pub fn annex(&self) -> Option<&'static Annex> {
        let cell = self.extra.get().filter(|cell| cell.shape != TABLE)?;
        // SAFETY: its header says what it is.
        Some(unsafe { &*(cell.address() as *const Annex) })
    }

    #[inline]
    pub fn table(&self) -> Option<&'static Table> {
        let cell = self.extra.get().filter(|cell| cell.shape == TABLE)?;
        // SAFETY: its header says what it is.
        Some(unsafe { &*(cell.address() as *const Table) })
    }

    #[inline]
    pub fn has_quirk(&self, quirk: Quirk) -> bool {
        self.header.has(abi::EXOTIC) && self.table().is_some_and(|table| table.quirks.get() & quirk as u32 != 0)
    }

    pub fn is_library(&self) -> bool {
        self.header.has(abi::STATIC) && self.shape().has(abi::LIBRARY)
    }

    pub fn is_fixed(&self) -> bool {
        self.shape().has(abi::FIXED)
    }

    pub fn indexed(&'static self) -> Option<&'static ArrayCell> {
        self.shape().kind.is_indexed().then(|| ArrayCell::of(self))
    }

    pub fn array(&'static self) -> Option<&'static ArrayCell> {
        (self.shape().kind == Kind::Array).then(|| ArrayCell::of(self))
    }

    pub fn typed(&'static self) -> Option<&'static ArrayCell> {
        self.shape().kind.is_typed().then(|| ArrayCell::of(self))
    }

    /// The slots, as they are stored.
    pub fn words(&self) -> &'static [Cell<u64>] {
        let shape = self.shape();
        let start = self.header.address() + shape.kind.slots_offset() as usize;
        // SAFETY: the shape says how many follow the head.
        unsafe { core::slice::from_raw_parts(start as *const _, shape.slot_count as usize) }
    }

    /// For an object that has slots.
    #[inline(always)]
    pub fn first_word(&self) -> &'static Cell<u64> {
        // SAFETY: the slots follow the head.
        unsafe { &*((self.header.address() + self.shape().kind.slots_offset() as usize) as *const _) }
    }

    /// A hole, if it is absent.
    pub fn slot(&self, index: usize) -> Value {
        self.shape().slots()[index].representation.decode(self.words()[index].get())
    }

    pub fn has_slot(&self, index: usize) -> bool {
        self.words()[index].get() != abi::HOLE
    }

    /// What an own `$name` of the library holds. The runtime knows such a key only by its text.
    pub fn hidden(&self, name: Str) -> Option<Value> {
        let is_key = |key: Str| key.header.has(abi::HIDDEN) && key.flat_equals(name);
        let slot = self.shape().slots().iter().position(|slot| slot.name().is_some_and(is_key));
        slot.and_then(|index| self.slot(index).present()).or_else(|| {
            if let Some(annex) = self.annex() {
                return Some(annex.values()[annex.roster.get().keys.iter().position(|key| is_key(key.name))?].get());
            }
            let entries = self.table()?.entries();
            Some(entries.iter().find(|entry| entry.key.get().string().is_some_and(is_key))?.value.get())
        })
    }

    /// The prototype that it was made with.
    #[inline]
    pub fn first_prototype(&self) -> Option<Object> {
        let shape = self.shape();
        shape.static_prototype().or_else(|| shape.has_prototype_slot().then(|| self.slot(0).object())?)
    }

    /// Where it inherits `$name`s and private members from.
    pub fn origin(&self) -> Option<Object> {
        self.first_prototype().filter(|_| !self.shape().has(abi::CHOSEN))
    }

    #[inline]
    pub fn prototype(&self) -> Option<Object> {
        let later = self.header.has(abi::EXOTIC).then(|| self.table()?.prototype.get().present()).flatten();
        later.map_or_else(|| self.first_prototype(), Value::object)
    }

    /// The object, and then its prototypes.
    pub fn chain(&'static self) -> impl Iterator<Item = Object> {
        core::iter::successors(Some(self), |object| object.prototype())
    }

    pub fn inherits_from(&'static self, prototype: Object) -> bool {
        self.chain().skip(1).any(|each| core::ptr::eq(each, prototype))
    }

    /// Whether `new` made it of the class with this prototype, or of a subclass.
    pub fn is_instance_of(&self, prototype: Object) -> bool {
        let mut origins = core::iter::successors(self.origin(), |object| object.origin());
        !self.shape().has(abi::PROTOTYPE) && origins.any(|each| core::ptr::eq(each, prototype))
    }

    /// The prototype of what `new` makes of a class.
    pub fn instance_prototype(&self) -> Option<Object> {
        let shape = self.shape();
        let instances = (shape.instance != abi::NO_SHAPE).then(|| program::shape(shape.instance))?;
        instances
            .static_prototype()
            .or_else(|| self.slot(shape.slots().iter().position(|slot| slot.role == Role::InstancePrototype)?).object())
    }
}

/// The head of an array or a typed array.
#[repr(C)]
pub struct ArrayCell {
    pub object: ObjectCell,
    pub length: Cell<u32>,
    pub capacity: Cell<u32>,
    pub data: Cell<usize>,
}

const _: () = {
    assert!(offset_of!(ArrayCell, length) == abi::ARRAY_LENGTH as usize);
    assert!(offset_of!(ArrayCell, capacity) == abi::ARRAY_CAPACITY as usize);
    assert!(offset_of!(ArrayCell, data) == abi::ARRAY_DATA as usize);
    assert!(size_of::<ArrayCell>() == abi::ARRAY_SLOTS as usize);
};

impl ArrayCell {
    /// For an object that is known to have elements.
    pub fn of(object: Object) -> &'static Self {
        // SAFETY: such an object starts with this head.
        unsafe { &*(object.header.address() as *const Self) }
    }

    pub fn clear_head(&self) {
        self.length.set(0);
        self.capacity.set(0);
        self.data.set(0);
    }

    pub fn len(&self) -> usize {
        self.length.get() as usize
    }

    /// Whether its elements are in its table.
    pub fn is_sparse(&self) -> bool {
        self.data.get() == 0 && (self.len() > 0 || self.object.has_quirk(Quirk::Redefined))
    }

    /// Those of an array that is not typed. A sparse one has none here.
    #[inline]
    pub fn elements(&self) -> &'static [Cell<Value>] {
        table(self.data.get() as *const _, self.length.get().min(self.capacity.get()).into())
    }
}
