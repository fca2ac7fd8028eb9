//! An object's own properties: finding, making and deleting them.

use core::sync::atomic::Ordering::Relaxed;

use super::Object;
use super::key::Key;
use super::table::{self, Entry};
use crate::abi::{self, Kind, Role};
use crate::native::array::ArrayCell;
use crate::native::error::{self, Completion, is_error, type_error};
use crate::native::operator::to_number;
use crate::native::string::concat::flatten;
use crate::native::string::{Str, literal};
use crate::native::thread::Thread;
use crate::native::value::Value;
use crate::native::{program, typed};

/// Where a property lives.
#[derive(Clone, Copy)]
pub enum Place {
    Slot(usize),
    Entry(&'static Entry),
    Element(u32),
    ArrayLength,
    /// Read-only, and stored nowhere: the `name` and `length` of a function, or the `length` of a typed array.
    Implied(Value),
    /// A missing half is a hole.
    Accessor {
        getter: Value,
        setter: Value,
    },
}

impl Place {
    /// The value of a data property. An accessor has none.
    #[inline(always)]
    pub fn value(self, object: Object) -> Option<Value> {
        match self {
            Self::Slot(index) => Some(object.slot(index)),
            Self::Entry(entry) => Some(entry.value.get()),
            Self::Element(index) => element(object, index),
            Self::ArrayLength => Some(ArrayCell::of(object).length.get().into()),
            Self::Implied(value) => Some(value),
            Self::Accessor { .. } => None,
        }
    }

    pub fn is_writable(self, object: Object, key: Key) -> bool {
        !(object.is_frozen() && key.is_public())
            && match self {
                Self::Slot(index) => object.shape().slots()[index].flags & abi::READ_ONLY == 0,
                // Only the `name` and `length` of a bound function are such entries.
                Self::Entry(entry) => entry.has(table::ENUMERABLE) || !key.is_public() || !object.is_function(),
                Self::Element(_) | Self::ArrayLength => true,
                Self::Implied(_) | Self::Accessor { .. } => false,
            }
    }
}

#[inline]
pub fn element(object: Object, index: u32) -> Option<Value> {
    match object.array() {
        Some(array) => array.elements().get(index as usize)?.get().present(),
        None => typed::load(object.typed()?, index as usize).map(Value::from),
    }
}

#[inline]
pub fn find(object: Object, key: Key) -> Option<Place> {
    let shape = object.shape();
    if shape.kind.is_indexed() {
        match key {
            Key::Index(index) => return element(object, index).map(|_| Place::Element(index)),
            _ if !key.is_length() => {}
            _ if shape.kind == Kind::Array => return Some(Place::ArrayLength),
            _ => return Some(Place::Implied(ArrayCell::of(object).length.get().into())),
        }
    }
    let slot = shape.find(key).and_then(|index| in_slot(object, index));
    slot.or_else(|| table::find(object, key).map(Place::Entry)).or_else(|| implied(object, key).map(Place::Implied))
}

/// A plain object's own data property. Most computed keys find one, and need no more of a lookup.
#[inline(always)]
pub fn find_data(object: Object, key: Key) -> Option<Place> {
    let shape = object.shape();
    match shape.find(key) {
        _ if shape.kind != Kind::Plain => None,
        Some(index) => (!shape.slots()[index].is_accessor() && object.has_slot(index)).then_some(Place::Slot(index)),
        None => table::find(object, key).map(Place::Entry),
    }
}

/// The property whose first slot this is, if it is present.
pub(super) fn in_slot(object: Object, index: usize) -> Option<Place> {
    let slots = object.shape().slots();
    if !slots[index].is_accessor() {
        return object.has_slot(index).then_some(Place::Slot(index));
    }
    let half = |role| {
        let mut pair = (index..slots.len()).take(2);
        pair.find(|&at| slots[at].role == role && slots[at].key == slots[index].key)
            .map_or(Value::HOLE, |at| object.slot(at))
    };
    let (getter, setter) = (half(Role::Getter), half(Role::Setter));
    (getter != Value::HOLE || setter != Value::HOLE).then_some(Place::Accessor { getter, setter })
}

fn implied(object: Object, key: Key) -> Option<Value> {
    if !object.is_function() {
        return None;
    }
    let name = || object.shape().function_name().unwrap_or(literal!("")).into();
    let is_length = key.is_length() && object.shape().flags & abi::HAS_LENGTH != 0;
    is_length.then(|| object.shape().length.into()).or_else(|| key.is(literal!("name")).then(name))
}

#[cold]
pub fn missing_member(key: Key) -> ! {
    program::unsupported(format_args!("the built-in property `{key}`"))
}

/// Stops if Node has an own property here that this object lacks.
fn require_truly_absent(object: Object, key: Key) {
    if object.shape().has_node_member(key)
        || object.is_function() && key.is(literal!("prototype"))
        || key.is(literal!("stack")) && is_error(object)
    {
        missing_member(key);
    }
}

pub(super) fn require_changeable(object: Object, key: Key) {
    if object.is_fixed() && key.is_public() {
        program::unsupported(format_args!("changing the property `{key}` of a built-in object"));
    }
}

pub fn has_own(thread: &Thread, object: Object, key: Str) -> bool {
    let key = Key::name(flatten(thread, key));
    let found = find(object, key).is_some();
    if !found {
        require_truly_absent(object, key);
    }
    // A typed array inherits its `length`.
    found && !(object.typed().is_some() && key.is_length())
}

/// Overwrites a data property that is writable.
#[inline]
pub fn write(thread: &Thread, object: Object, place: Place, value: Value) -> Completion<()> {
    match place {
        Place::Slot(index) => object.set_slot(thread, index, value),
        Place::Entry(entry) => {
            entry.value.set(value);
            table::stored(thread, object, value);
        }
        Place::Element(index) => ArrayCell::of(object).store(thread, index as usize, value),
        Place::ArrayLength => return set_length(thread, ArrayCell::of(object), value),
        Place::Implied(_) | Place::Accessor { .. } => unreachable!(),
    }
    Ok(())
}

fn set_length(thread: &Thread, array: &'static ArrayCell, value: Value) -> Completion<()> {
    // The language converts it twice.
    let length = crate::native::operator::to_int32(thread, to_number(thread, value)?) as u32;
    if f64::from(length) != to_number(thread, value)? {
        return Err(error::raise(thread, abi::RANGE_ERROR, format_args!("invalid array length")));
    }
    array.resize(thread, length as usize);
    Ok(())
}

/// Whether filling an absent slot now puts its key last, as the order of the slots says.
pub(super) fn comes_last(object: Object, index: usize) -> bool {
    let mut later = object.words()[index + 1..].iter().zip(&object.shape().slots()[index + 1..]);
    object.extra.get().is_none() && later.all(|(word, slot)| word.get() == abi::HOLE || slot.public_key().is_none())
}

/// Makes or replaces a data property that is neither an element nor the length of an array.
pub fn put(thread: &Thread, object: Object, key: Key, value: Value, enumerable: bool) {
    let flags = if enumerable { table::ENUMERABLE } else { 0 };
    let (slots, entry) = (object.shape().slots(), table::find(object, key));
    if let Some(entry) = entry {
        entry.set_enumerable(enumerable);
    }
    match (object.shape().find(key), entry) {
        (Some(index), _) if !slots[index].is_accessor() => {
            if entry.is_none() && key.is_public() {
                if !object.has_slot(index) && !comes_last(object, index) {
                    table::insert(thread, object, key, Value::HOLE, flags);
                } else if enumerable != (slots[index].flags & abi::ENUMERABLE != 0) {
                    table::insert(thread, object, key, Value::HOLE, flags | table::IN_PLACE);
                }
            }
            object.set_slot(thread, index, value);
        }
        (Some(index), _) if in_slot(object, index).is_some() => {
            program::unsupported(format_args!("replacing the accessor `{key}`"))
        }
        (_, Some(entry)) => _ = write(thread, object, Place::Entry(entry), value),
        (_, None) => table::insert(thread, object, key, value, flags),
    }
}

pub(super) fn create(thread: &Thread, object: Object, key: Key, value: Value, enumerable: bool) -> Completion<()> {
    if object.is_frozen() && key.is_public() {
        return type_error!(thread, "cannot define the property `{key}` of a frozen object");
    }
    require_changeable(object, key);
    match (key, object.array()) {
        _ if object.typed().is_some() && (key.is_numeric() || key.is_length()) => {
            program::unsupported(format_args!("defining the property `{key}` of a typed array"))
        }
        (Key::Index(index), Some(array)) => array.store(thread, index as usize, value),
        (_, Some(_)) if key.is_length() => return type_error!(thread, "cannot redefine the length of an array"),
        _ => put(thread, object, key, value, enumerable),
    }
    Ok(())
}

fn define_as(thread: &Thread, object: Value, key: Value, value: Value, enumerable: bool) -> Completion<()> {
    let key = Key::of(thread, key)?;
    let Some(object) = object.object() else { return type_error!(thread, "cannot define `{key}` on a primitive") };
    create(thread, object, key, value, enumerable)
}

pub fn define(thread: &Thread, object: Value, key: Value, value: Value) -> Completion<()> {
    define_as(thread, object, key, value, true)
}

pub fn define_hidden(thread: &Thread, object: Value, key: Value, value: Value) -> Completion<()> {
    define_as(thread, object, key, value, false)
}

pub fn delete(thread: &Thread, target: Value, key: Value) -> Completion<bool> {
    if target.is_nullish() {
        return type_error!(thread, "cannot delete a property of null or undefined");
    }
    let key = Key::of(thread, key)?;
    let is_deleted = match (target.object(), target.string(), key) {
        (Some(object), ..) => remove(thread, object, key),
        (_, Some(string), Key::Index(index)) => index as usize >= string.len(),
        (_, string, _) => string.is_none() || !key.is_length(),
    };
    if is_deleted { Ok(true) } else { type_error!(thread, "cannot delete the property `{key}`") }
}

/// Whether the property is gone.
fn remove(thread: &Thread, object: Object, key: Key) -> bool {
    let Some(place) = find(object, key) else {
        require_truly_absent(object, key);
        return true;
    };
    if object.is_frozen() && key.is_public() {
        return false;
    }
    let is_of_function = object.is_function() && (key.is_length() || key.is(literal!("name")));
    if is_of_function || object.shape().has_node_member(key) {
        program::unsupported(format_args!("deleting the built-in property `{key}`"));
    }
    match (place, object.array()) {
        (Place::Element(index), Some(array)) => array.elements()[index as usize].set(Value::HOLE),
        (Place::Element(_) | Place::ArrayLength, _) => return false,
        (Place::Implied(_), _) => {}
        (Place::Slot(_) | Place::Entry(_) | Place::Accessor { .. }, _) => {
            if let Some(first) = object.shape().find(key) {
                let slots = object.shape().slots();
                let pair = (first..slots.len()).take(2).filter(|&index| slots[index].key == slots[first].key);
                pair.for_each(|index| object.words()[index].set(abi::HOLE));
            }
            table::remove(thread, object, key);
        }
    }
    true
}

pub fn freeze(_: &Thread, object: Object) {
    object.header.flags.fetch_or(abi::FROZEN, Relaxed);
}

pub fn is_frozen(_: &Thread, value: Value) -> bool {
    value.object().is_none_or(|object| object.is_frozen())
}
