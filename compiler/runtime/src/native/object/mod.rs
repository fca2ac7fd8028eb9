//! Objects: the slots that their shape lists, and a table for any other property.

pub mod cache;
pub mod call;
pub mod key;
mod layout;
pub mod order;
pub mod own;
pub mod property;
pub mod table;

use core::cell::Cell;

use self::table::Table;
use super::array::ArrayCell;
use super::heap::{self, Header};
use super::program;
use super::string::Str;
use super::thread::Thread;
use super::value::Value;
use crate::abi::{self, Kind, Representation, Role, Shape};

pub type Object = &'static ObjectCell;

#[repr(C)]
pub struct ObjectCell {
    pub header: Header,
    pub extra: Cell<Option<&'static Table>>,
}

impl Representation {
    /// A hole stays one.
    #[inline]
    fn decode(self, word: u64) -> Value {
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

    /// The compiler has proved that whatever reaches a slot fits it.
    #[inline]
    fn encode(self, value: Value) -> u64 {
        let word = match self {
            Self::Boxed => return value.0,
            Self::Int => value.number().map_or(abi::INT_UNDEFINED, |number| number as i64) as u64,
            Self::Object | Self::String => value.pointer().unwrap_or(0) as u64,
        };
        if self.decode(word) != value {
            program::abort(format_args!("check failed: a value does not fit the representation of its slot"));
        }
        word
    }
}

impl ObjectCell {
    pub fn shape(&self) -> &'static Shape {
        program::shape(self.header.shape)
    }

    pub fn is_function(&self) -> bool {
        self.shape().kind == Kind::Function
    }

    pub fn is_frozen(&self) -> bool {
        self.header.has(abi::FROZEN)
    }

    pub fn is_library(&self) -> bool {
        self.header.has(abi::STATIC) && self.shape().flags & abi::LIBRARY != 0
    }

    pub fn is_fixed(&self) -> bool {
        self.header.has(abi::STATIC) && self.shape().flags & abi::FIXED != 0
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

    /// A hole, if it is absent.
    pub fn slot(&self, index: usize) -> Value {
        self.shape().slots()[index].representation.decode(self.words()[index].get())
    }

    fn has_slot(&self, index: usize) -> bool {
        self.words()[index].get() != abi::HOLE
    }

    fn set_slot(&'static self, thread: &Thread, index: usize, value: Value) {
        self.words()[index].set(self.shape().slots()[index].representation.encode(value));
        self.header.stored(thread, value);
    }

    /// What an own `$name` of the library holds. The runtime knows such a key only by its text.
    pub fn hidden(&self, name: Str) -> Option<Value> {
        let is_key = |key: Str| key.header.has(abi::HIDDEN) && key.flat_equals(name);
        let slot = self.shape().slots().iter().position(|slot| slot.name().is_some_and(is_key));
        slot.and_then(|index| self.slot(index).present()).or_else(|| {
            let entries = self.extra.get()?.entries();
            Some(entries.iter().find(|entry| entry.key.get().string().is_some_and(is_key))?.value.get())
        })
    }

    pub fn prototype(&self) -> Option<Object> {
        let shape = self.shape();
        shape.static_prototype().or_else(|| shape.has_prototype_slot().then(|| self.slot(0).object())?)
    }

    /// The object, and then its prototypes.
    pub fn chain(&'static self) -> impl Iterator<Item = Object> {
        core::iter::successors(Some(self), |object| object.prototype())
    }

    pub fn inherits_from(&'static self, prototype: Object) -> bool {
        self.chain().skip(1).any(|each| core::ptr::eq(each, prototype))
    }

    /// The prototype of what `new` makes of a function.
    pub fn instance_prototype(&self) -> Option<Object> {
        let shape = self.shape();
        let instances = (shape.instance != abi::NO_SHAPE).then(|| program::shape(shape.instance))?;
        instances
            .static_prototype()
            .or_else(|| self.slot(shape.slots().iter().position(|slot| slot.role == Role::InstancePrototype)?).object())
    }
}

/// An object with only its settled slots, no elements, and `tail` more bytes.
#[inline]
pub fn allocate(thread: &Thread, index: u32, tail: usize) -> Object {
    let shape = program::shape(index);
    let size = shape.kind.slots_offset() as usize - size_of::<ObjectCell>() + shape.slot_count as usize * 8 + tail;
    let object =
        heap::allocate_with(thread, size, |_| ObjectCell { header: Header::new(index, 0), extra: Cell::new(None) });
    for (index, word) in object.words().iter().enumerate() {
        word.set(if index < shape.settled as usize { 0 } else { abi::HOLE });
    }
    if let Some(array) = object.indexed() {
        array.clear_head();
    }
    object
}

pub fn new_object(thread: &Thread, shape: i64) -> Object {
    allocate(thread, shape as u32, 0)
}
