//! An object's own properties: finding, making and deleting them.

use core::sync::atomic::Ordering::Relaxed;

use super::key::Key;
use super::layout::{find_slot, has_node_member, public_key};
use super::{is_error, set_slot, table, typed};
use crate::abi::{self, Kind, Role};
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::string::{Str, literal};
use crate::native::cell::table::{ENUMERABLE, IN_PLACE, TableEntry};
use crate::native::cell::value::Value;
use crate::native::process;
use crate::native::string::concat::flatten;
use crate::native::thread::Thread;

/// Where a property lives.
#[derive(Clone, Copy)]
pub enum OwnProperty {
    Slot(usize),
    InTable(&'static TableEntry),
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

impl OwnProperty {
    /// The value of a data property. An accessor has none.
    #[inline(always)]
    pub fn value(self, object: Object) -> Option<Value> {
        match self {
            Self::Slot(index) => Some(object.slot(index)),
            Self::InTable(entry) => Some(entry.value.get()),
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
                Self::InTable(entry) => entry.has(ENUMERABLE) || !key.is_public() || !object.is_function(),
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
pub fn find(object: Object, key: Key) -> Option<OwnProperty> {
    let shape = object.shape();
    if shape.kind.is_indexed() {
        match key {
            Key::Index(index) => return element(object, index).map(|_| OwnProperty::Element(index)),
            _ if !key.is_length() => {}
            _ if shape.kind == Kind::Array => return Some(OwnProperty::ArrayLength),
            _ => return Some(OwnProperty::Implied(ArrayCell::of(object).length.get().into())),
        }
    }
    let slot = find_slot(shape, key).and_then(|index| in_slot(object, index));
    slot.or_else(|| table::find(object, key).map(OwnProperty::InTable))
        .or_else(|| implied(object, key).map(OwnProperty::Implied))
}

/// A plain object's own data property. Most computed keys find one, and need no more of a lookup.
#[inline(always)]
pub fn find_data(object: Object, key: Key) -> Option<OwnProperty> {
    let shape = object.shape();
    match find_slot(shape, key) {
        _ if shape.kind != Kind::Plain => None,
        Some(index) => {
            (!shape.slots()[index].is_accessor() && object.has_slot(index)).then_some(OwnProperty::Slot(index))
        }
        None => table::find(object, key).map(OwnProperty::InTable),
    }
}

/// The property whose first slot this is, if it is present.
pub(super) fn in_slot(object: Object, index: usize) -> Option<OwnProperty> {
    let slots = object.shape().slots();
    if !slots[index].is_accessor() {
        return object.has_slot(index).then_some(OwnProperty::Slot(index));
    }
    let half = |role| {
        let mut pair = (index..slots.len()).take(2);
        pair.find(|&at| slots[at].role == role && slots[at].key == slots[index].key)
            .map_or(Value::HOLE, |at| object.slot(at))
    };
    let (getter, setter) = (half(Role::Getter), half(Role::Setter));
    (getter != Value::HOLE || setter != Value::HOLE).then_some(OwnProperty::Accessor { getter, setter })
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
    process::unsupported(format_args!("the built-in property `{key}`"))
}

/// Stops if Node has an own property here that this object lacks.
fn require_truly_absent(object: Object, key: Key) {
    if has_node_member(object.shape(), key)
        || object.is_function() && key.is(literal!("prototype"))
        || key.is(literal!("stack")) && is_error(object)
    {
        missing_member(key);
    }
}

pub fn require_changeable(object: Object, key: Key) {
    if object.is_fixed() && key.is_public() {
        process::unsupported(format_args!("changing the property `{key}` of a built-in object"));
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

/// Whether filling an absent slot now puts its key last, as the order of the slots says.
pub fn comes_last(object: Object, index: usize) -> bool {
    let mut later = object.words()[index + 1..].iter().zip(&object.shape().slots()[index + 1..]);
    object.extra.get().is_none() && later.all(|(word, slot)| word.get() == abi::HOLE || public_key(slot).is_none())
}

/// Makes or replaces a data property that is neither an element nor the length of an array.
pub fn put(thread: &Thread, object: Object, key: Key, value: Value, enumerable: bool) {
    let flags = if enumerable { ENUMERABLE } else { 0 };
    let (slots, entry) = (object.shape().slots(), table::find(object, key));
    if let Some(entry) = entry {
        entry.set_enumerable(enumerable);
    }
    match (find_slot(object.shape(), key), entry) {
        (Some(index), _) if !slots[index].is_accessor() => {
            if entry.is_none() && key.is_public() {
                if !object.has_slot(index) && !comes_last(object, index) {
                    table::insert(thread, object, key, Value::HOLE, flags);
                } else if enumerable != (slots[index].flags & abi::ENUMERABLE != 0) {
                    table::insert(thread, object, key, Value::HOLE, flags | IN_PLACE);
                }
            }
            set_slot(thread, object, index, value);
        }
        (Some(index), _) if in_slot(object, index).is_some() => {
            process::unsupported(format_args!("replacing the accessor `{key}`"))
        }
        (_, Some(entry)) => table::overwrite(thread, object, entry, value),
        (_, None) => table::insert(thread, object, key, value, flags),
    }
}

/// Whether the property is gone.
pub fn remove(thread: &Thread, object: Object, key: Key) -> bool {
    let Some(place) = find(object, key) else {
        require_truly_absent(object, key);
        return true;
    };
    if object.is_frozen() && key.is_public() {
        return false;
    }
    let is_of_function = object.is_function() && (key.is_length() || key.is(literal!("name")));
    if is_of_function || has_node_member(object.shape(), key) {
        process::unsupported(format_args!("deleting the built-in property `{key}`"));
    }
    match (place, object.array()) {
        (OwnProperty::Element(index), Some(array)) => array.elements()[index as usize].set(Value::HOLE),
        (OwnProperty::Element(_) | OwnProperty::ArrayLength, _) => return false,
        (OwnProperty::Implied(_), _) => {}
        (OwnProperty::Slot(_) | OwnProperty::InTable(_) | OwnProperty::Accessor { .. }, _) => {
            if let Some(first) = find_slot(object.shape(), key) {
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
