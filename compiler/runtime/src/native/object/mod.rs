//! Making objects and storing their own properties. Nothing here throws, or runs code of the program.

pub mod array;
pub mod array_prototype;
pub mod bulk;
pub mod extra;
pub mod key;
pub mod layout;
pub mod lookup;
pub mod order;
pub mod own;
pub mod pristine;
pub mod reflect;
pub mod roster;
mod sparse;
pub mod survey;
pub mod table;
pub mod typed;

use core::cell::Cell;

use super::cell::header::CellHeader;
use super::cell::object::{Object, ObjectCell};
use super::cell::value::Value;
use super::heap::{self, barrier};
use super::process;
use super::program::{self, descriptor};
use super::thread::Thread;
use crate::abi::{self, Representation};

/// An object with only its settled slots, no elements, and `tail` more bytes.
#[inline]
pub fn allocate(thread: &Thread, index: u32, tail: usize) -> Object {
    let shape = program::shape(index);
    let size = shape.kind.slots_offset() as usize - size_of::<ObjectCell>() + shape.slot_count as usize * 8 + tail;
    let object =
        heap::allocate_with(thread, size, |_| ObjectCell { header: CellHeader::new(index, 0), extra: Cell::new(None) });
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

/// The compiler has proved that whatever reaches a slot fits it.
#[inline]
pub fn encode(representation: Representation, value: Value) -> u64 {
    let word = match representation {
        Representation::Boxed => return value.0,
        Representation::Int => value.number().map_or(abi::INT_UNDEFINED, |number| number as i64) as u64,
        Representation::Object | Representation::String => value.pointer().unwrap_or(0) as u64,
    };
    if representation.decode(word) != value {
        process::abort(format_args!("check failed: a value does not fit the representation of its slot"));
    }
    word
}

pub fn set_slot(thread: &Thread, object: Object, index: usize, value: Value) {
    object.words()[index].set(encode(object.shape().slots()[index].representation, value));
    barrier::stored(thread, &object.header, value);
}

pub fn error_prototype() -> Object {
    let errors = program::shape(descriptor().type_error_shape).static_prototype().and_then(|each| each.origin());
    errors.expect("every program has it")
}

pub fn is_error(object: Object) -> bool {
    object.is_instance_of(error_prototype())
}
